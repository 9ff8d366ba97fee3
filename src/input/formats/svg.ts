import { ShapevoteError } from '../../errors.ts'
import type { Raster, SizedSvg } from '../../raster/raster.ts'
import type { Content } from '../read-shape.ts'

/** Pixels along the longer side, however small the icon. */
const DRAWN_SIZE = 800
/** The side of a drawing that states no size, in its own units. */
const UNSTATED_SIZE = 1000
const PIXELS_PER_UNIT: Record<string, number> = {
  '': 1,
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
}

const COMMENT_OR_ROOT = /<!--[^]*?(?:-->|$)|(<(?:\w+:)?svg)(?=[\s/>])((?:[^<>"']|"[^<"]*"|'[^<']*')*)>/g
const ATTRIBUTE = /\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g
const REPLACED = new Set(['width', 'height', 'viewBox', 'preserveAspectRatio'])

function rootOf(text: string): RegExpExecArray | undefined {
  for (const match of text.matchAll(COMMENT_OR_ROOT)) if (match[1]) return match
}

export const isSvg = (text: string): boolean => /^\s*<(?!(!doctype )?html)/i.test(text) && rootOf(text) !== undefined

/** Restates the root element's size, so that every renderer draws the same pixels. Own coordinates are the viewBox's. */
export function sizeSvg(text: string): SizedSvg {
  const { 0: tag, 1: opening, 2: attributes, index } = rootOf(text)!
  const given = new Map([...attributes.matchAll(ATTRIBUTE)].map(([, name, a, b]) => [name, a ?? b]))
  const box = given
    .get('viewBox')
    ?.trim()
    .split(/[\s,]+/)
    .map(Number)
  const [left, top, across, down] = box ?? [0, 0, lengthOf(given.get('width')), lengthOf(given.get('height'))]
  if (!(across > 0 && down > 0 && Number.isFinite(left + top + across + down))) {
    throw new ShapevoteError('unreadable-file', 'The SVG file has no valid size. Give it a viewBox of four numbers.')
  }

  const unit = Math.max(across, down) / DRAWN_SIZE
  const [width, height] = [across, down].map((side) => Math.max(1, Math.round(side / unit)))
  const size = `width="${width}" height="${height}" viewBox="${left} ${top} ${across} ${down}" preserveAspectRatio="none"`
  const namespace = given.has('xmlns') ? '' : ' xmlns="http://www.w3.org/2000/svg"'
  const others = attributes.replace(ATTRIBUTE, (attribute, name) => (REPLACED.has(name) ? '' : attribute))
  // The text is passed on as UTF-8, whatever encoding it declared.
  const prolog = text.slice(0, index).replace(/<\?xml\s[^>]*>/, '')
  return {
    text: `${prolog}${opening} ${size}${namespace}${others}>${text.slice(index + tag.length)}`.trim(),
    width,
    height,
    source: { width: across, height: down, matrix: [across / width, 0, 0, down / height, left, top] },
  }
}

function lengthOf(value = ''): number {
  const [, number, unit] = /^([\d.e+]+)(px|pt|pc|in|cm|mm|)$/.exec(value.trim()) ?? []
  return number ? Number(number) * PIXELS_PER_UNIT[unit] : UNSTATED_SIZE
}

/** Paint from this level up is paper. */
const PAPER = 240

/** An SVG has no background of its own, so one even coat of paint is a rectangle that fills it. */
export function orRectangle(raster: Raster): Content {
  const { data, source } = raster
  const isPaint = data[3] === 255 && Math.min(data[0], data[1], data[2]) < PAPER
  if (!isPaint || data.some((value, i) => value !== data[i % 4])) return raster
  const [left, top] = source.matrix.slice(4)
  const [right, bottom] = [left + source.width, top + source.height]
  return { figure: { kind: 'rings', paths: [Float64Array.of(left, top, right, top, right, bottom, left, bottom)] } }
}
