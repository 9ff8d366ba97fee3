import { Parser } from 'htmlparser2'
import { ShapevoteError } from '../../../errors.ts'
import { Workload } from './workload.ts'

/** An SVG file that is safe to draw, taken apart at its root element. */
export interface SvgDocument {
  /** What comes before the root, without the declaration of an encoding, since the text is passed on as UTF-8. */
  prolog: string
  /** The root's name, and its attributes as written. */
  name: string
  attributes: Record<string, string>
  /** All that follows the root's opening tag, its closing tag included. */
  body: string
  hasPictures: boolean
}

const ATTRIBUTE = /\s([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')/g
/** Illustrator names its namespaces and styles by entities. One that holds more could hide any amount of drawing. */
const LADEN_ENTITY = /<!ENTITY\s[^"'>]*(?:"[^"]*?(?:[<&]|data:)|'[^']*?(?:[<&]|data:))/

const localName = (name: string) => name.slice(name.indexOf(':') + 1)

/** Refuses a file that would take too long to draw. `workload` is that of the file that embeds this one. */
export function parseSvg(text: string, workload = new Workload((inner, outer) => parseSvg(inner, outer))): SvgDocument {
  let root: { name: string; start: number; end: number } | undefined
  // No renderer agrees with another on HTML within SVG, and a browser will not let its pixels be read.
  const kept: string[] = []
  let from = 0
  let foreign = 0
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (!root) from = (root = { name, start: parser.startIndex, end: parser.endIndex + 1 }).end
        if (localName(name) === 'foreignObject' && foreign++ === 0) kept.push(text.slice(from, parser.startIndex))
        workload.open(localName(name), attributes, parser.endIndex - parser.startIndex)
      },
      onclosetag(name) {
        if (localName(name) === 'foreignObject' && --foreign === 0) from = text.indexOf('>', parser.endIndex) + 1
        workload.close()
      },
    },
    { xmlMode: true },
  )
  parser.end(text)
  if (!root || localName(root.name) !== 'svg') throw new Error('its root element is not svg')
  const prolog = text.slice(0, root.start).replace(/<\?xml\s[^>]*>/, '')
  if (LADEN_ENTITY.test(prolog)) {
    throw new ShapevoteError('unsupported-format', 'The SVG file draws through XML entities. Save it as plain SVG.')
  }
  workload.check()
  const tag = text.slice(root.start, root.end)
  return {
    prolog: prolog.trimStart(),
    name: root.name,
    attributes: Object.fromEntries([...tag.matchAll(ATTRIBUTE)].map(([, name, quoted]) => [name, quoted])),
    body: tag.endsWith('/>') ? `</${root.name}>` : kept.join('') + text.slice(from),
    hasPictures: workload.pixels > 0,
  }
}
