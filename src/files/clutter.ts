import type { NamedFile } from './named-file.ts'

const SYSTEM_NAME = /^(\.|~\$|__MACOSX$|(eh)?thumbs\.db$|desktop\.ini$|Icon\r$|.*\.overlay\.png$|contact-sheet\.html$)/i
const PICTURE_NAME = /\.(a?png|jpe?g|jfif|gif|webp|avif|hei[cf]|jxl|psd|bmp|tiff?|p[bgpn]m|svgz?)$/i
const OUTLINE_NAME = /\.((geo|nd)?jsonl?|[ct]sv|tps|dxf)$/i
/** Formats that hold pictures, drawings or points, but that cannot be read. */
const FOREIGN_NAME =
  /\.(pdf|e?ps|ai|cdr|[ew]mf|odg|dw[gf]|ico|xcf|jp2|j2k|tga|pcx|exr|hdr|dcm|fits?|raw|cr[23]|nef|arw|dng|orf|raf|shp|km[lz]|gpkg|roi|nts|np[yz]|mat|xlsx?|ods|shapevote)$/i

/** Whether an operating system, an editor or --overlay left this. `names` leads from the folder being read to the file. */
export const isSystemFile = (names: readonly string[]): boolean => names.some((name) => SYSTEM_NAME.test(name))

export const isNamedAsPicture = ({ path }: NamedFile): boolean => PICTURE_NAME.test(path)

/** A file so named was meant as a shape: if it cannot be read, that is a failure to report. */
export const isNamedAsShape = (file: NamedFile): boolean => isNamedAsPicture(file) || OUTLINE_NAME.test(file.path)

export const isNamedAsForeign = ({ path }: NamedFile): boolean => FOREIGN_NAME.test(path)
