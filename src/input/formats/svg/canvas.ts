import { renderSvg } from '#platform/svg'
import { ShapevoteError } from '../../../errors.ts'
import type { Raster } from '../../../raster/raster.ts'
import type { SvgDocument } from './document.ts'

/** A rectangle in an SVG's own coordinates. */
export type Box = [left: number, top: number, across: number, down: number]

/** The side of a drawing that states no size, in its own units. Percentages refer to it. */
const UNSTATED_SIZE = 1000
const PIXELS_AN_INCH = 96
const PIXELS_PER_UNIT: Record<string, number> = {
  '': 1,
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
}
const REPLACED = ['x', 'y', 'width', 'height', 'viewBox', 'preserveAspectRatio']

function lengthOf(quoted = '""'): { pixels: number; isReal: boolean } {
  const [, number, unit] = /^([\d.e+]+)(px|pt|pc|in|cm|mm|)$/.exec(quoted.slice(1, -1).trim()) ?? []
  return { pixels: Number(number) * PIXELS_PER_UNIT[unit], isReal: PIXELS_PER_UNIT[unit] > 1 }
}

/** The page that the file states or is given, and its units a millimetre if it has a size on paper. */
export function pageOf({ attributes }: SvgDocument): { page: Box; isStated: boolean; perMm?: number } {
  const [width, height] = [lengthOf(attributes.width), lengthOf(attributes.height)]
  const box = attributes.viewBox
    ?.slice(1, -1)
    .trim()
    .split(/[\s,]+/)
    .map(Number)
  const [left, top, across, down] = box ?? [0, 0, width.pixels || UNSTATED_SIZE, height.pixels || UNSTATED_SIZE]
  if (!(across > 0 && down > 0 && Number.isFinite(left + top + across + down))) {
    throw new ShapevoteError('unreadable-file', 'The SVG file has no valid size. Give it a viewBox of four numbers.')
  }
  const perPixel = Math.max(across / width.pixels, down / height.pixels || 0)
  const perMm = width.isReal ? (perPixel * PIXELS_AN_INCH) / 25.4 : undefined
  return { page: [left, top, across, down], isStated: Boolean(box) || width.pixels * height.pixels > 0, perMm }
}

/**
 * Draws `view` with its longer side `size` pixels long, and with `css` forced on every element. The page is restated
 * within a new root, so that every renderer draws the same pixels, and percentages hold in any view.
 */
export async function draw(document: SvgDocument, view: Box, size: number, css: string[]): Promise<Raster> {
  const { prolog, name, attributes, body } = document
  const [left, top, across, down] = view
  const [width, height] = [across, down].map((side) => Math.max(1, Math.round((size * side) / Math.max(across, down))))
  const { page } = pageOf(document)
  const namespaces = Object.entries({ xmlns: '"http://www.w3.org/2000/svg"', ...attributes })
  const written = (isWanted: (key: string) => boolean) =>
    namespaces.flatMap(([key, quoted]) => (isWanted(key) ? `${key}=${quoted}` : [])).join(' ')
  const outer = `width="${width}" height="${height}" viewBox="${view.join(' ')}" preserveAspectRatio="none"`
  const inner = `x="${page[0]}" y="${page[1]}" width="${page[2]}" height="${page[3]}" viewBox="${page.join(' ')}"`
  const rules = ['background:none', ...css].map((rule) => `${rule}!important`).join(';')
  const text =
    `${prolog}<svg ${written((key) => key.startsWith('xmlns'))} ${outer}>` +
    `<style>*{${rules}}:root>svg{overflow:visible!important}</style>` +
    `<${name} ${written((key) => !REPLACED.includes(key))} ${inner}>${body}</svg>`
  const { data } = await renderSvg(text, width, height)
  return {
    width,
    height,
    data,
    source: { width: across, height: down, matrix: [across / width, 0, 0, down / height, left, top] },
  }
}
