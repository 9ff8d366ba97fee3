import { counted } from '../terminal.ts'
import { escaped } from './draw-overlay.ts'

export interface Tile {
  file: string
  /** What was found in it. */
  summary: string
  /** Why it needs a look. */
  doubts: string[]
  isFailed: boolean
  /** The overlay's file name, and a small JPEG of it. */
  overlay?: { name: string; preview: Buffer }
}

const STYLE = `
  :root { color-scheme: light dark; font: 14px/1.35 system-ui, sans-serif }
  body { margin: 16px }
  h1 { font-size: 20px } h2 { font-size: 16px; margin-top: 24px }
  section { display: grid; gap: 12px; grid-template-columns: repeat(auto-fill, minmax(min(220px, 42vw), 1fr)) }
  figure { margin: 0; border: 1px solid #8886; border-radius: 8px; overflow: hidden }
  .doubtful figure { border: 2px solid #ff8a1f }
  img { display: block; width: 100%; aspect-ratio: 4 / 3; object-fit: contain; background: #8882 }
  figcaption { padding: 6px 8px; overflow-wrap: anywhere }
  p { margin: 2px 0 0 }`

function figureOf({ file, summary, doubts, overlay }: Tile): string {
  const picture =
    overlay &&
    `<a href="./${encodeURIComponent(overlay.name)}"><img alt="${escaped(file)}" loading="lazy" src="data:image/jpeg;base64,${overlay.preview.toString('base64')}"></a>`
  const lines = [summary, ...doubts].filter(Boolean).map((line) => `<p>${escaped(line)}</p>`)
  return `<figure>${picture ?? ''}<figcaption><strong>${escaped(file)}</strong>${lines.join('')}</figcaption></figure>\n`
}

/** One page that needs no other file: the failures, the doubtful, and then the rest in their order. */
export function contactSheet(tiles: Tile[]): string {
  const doubtful = tiles.filter(({ doubts }) => doubts.length > 0).sort((a, b) => +b.isFailed - +a.isFailed)
  const sure = tiles.filter(({ doubts }) => doubts.length === 0)
  const part = (title: string, some: Tile[], look = '') =>
    some.length > 0
      ? `<h2>${title} (${some.length})</h2>\n<section class="${look}">\n${some.map(figureOf).join('')}</section>\n`
      : ''
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Shapevote contact sheet</title><style>${STYLE}</style>
<h1>What Shapevote saw in ${counted(tiles.length, 'input')}</h1>
${part('Worth a look', doubtful, 'doubtful')}${part(doubtful.length > 0 ? 'The rest' : 'None is doubtful', sure)}</html>
`
}
