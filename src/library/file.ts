// The container that docs/library-file.md specifies: a header, then named sections. Little-endian throughout.
import { crc32 } from '#platform/checksum'
import { ShapevoteError } from '../errors.ts'
import { isSoundRecord } from './record.ts'
import type { Store } from './store.ts'

const MAGIC = new TextEncoder().encode('SHAPEVOTE\r\n\x1a')
const FORMAT_VERSION = 1
const [VERSION_AT, LENGTH_AT, CHECKSUM_AT, HEADER_BYTES] = [12, 16, 20, 24]
const NAME_BYTES = 16
const SECTION_HEADER_BYTES = NAME_BYTES + 8
/** The last section holds the checksum so far. A program that edits the shapes, and only the header's checksum, breaks it. */
const SEAL_BYTES = SECTION_HEADER_BYTES + 8

/** Each section starts on a multiple of 8 bytes, so typed arrays can view it in place. */
const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8
const totalBytes = (parts: Uint8Array[]): number => parts.reduce((sum, part) => sum + part.length, 0)

export interface NewSection {
  name: string
  version: number
  parts: Uint8Array[]
}

export type Sections = Map<string, { version: number; bytes: Uint8Array }>

export function writeLibrary(store: Store, derived: NewSection[]): Uint8Array<ArrayBuffer> {
  const slots = store.occupied()
  const records = slots.map((slot) => store.record(slot))
  const texts = (all: string[]) => [new TextEncoder().encode(JSON.stringify(slots.map((slot) => all[slot])))]
  const lengths = Uint32Array.from(records, (record) => record.length)
  return joinSections([
    { name: 'ids', version: 1, parts: texts(store.ids) },
    { name: 'labels', version: 1, parts: texts(store.labels) },
    { name: 'lengths', version: 1, parts: [new Uint8Array(lengths.buffer)] },
    { name: 'figures', version: 1, parts: records },
    ...derived,
    { name: 'seal', version: 1, parts: [new Uint8Array(4)] },
  ])
}

function joinSections(sections: NewSection[]): Uint8Array<ArrayBuffer> {
  const length = sections.reduce((sum, { parts }) => sum + SECTION_HEADER_BYTES + padded(totalBytes(parts)), 0)
  const file = new Uint8Array(HEADER_BYTES + length)
  const view = new DataView(file.buffer)
  let at = HEADER_BYTES
  for (const { name, version, parts } of sections) {
    file.set(new TextEncoder().encode(name.padEnd(NAME_BYTES)), at)
    view.setUint32(at + NAME_BYTES, version, true)
    view.setUint32(at + NAME_BYTES + 4, totalBytes(parts), true)
    at += SECTION_HEADER_BYTES
    for (const part of parts) {
      file.set(part, at)
      at += part.length
    }
    at = padded(at)
  }
  file.set(MAGIC)
  view.setUint32(VERSION_AT, FORMAT_VERSION, true)
  view.setUint32(LENGTH_AT, file.length, true)
  const seal = sealOf(file)
  view.setUint32(file.length - SEAL_BYTES + SECTION_HEADER_BYTES, seal, true)
  view.setUint32(CHECKSUM_AT, checksumOf(file, seal), true)
  return file
}

const sealAt = (file: Uint8Array): number => Math.max(HEADER_BYTES, file.length - SEAL_BYTES)
const sealOf = (file: Uint8Array): number => crc32(file.subarray(HEADER_BYTES, sealAt(file)))
const checksumOf = (file: Uint8Array, seal: number): number => crc32(file.subarray(sealAt(file)), seal)

const RESTORE = 'Copy or download it again, or build it afresh.'

const damaged = (cause: string): ShapevoteError =>
  new ShapevoteError('library-damaged', `The library file is damaged: ${cause}. ${RESTORE}`)

const truncated = (found: number, expected: string): ShapevoteError =>
  new ShapevoteError('library-truncated', `The library file is truncated: ${found} bytes of ${expected}. ${RESTORE}`)

/** Returns whether the seal is whole. */
function checkHeader(file: Uint8Array, view: DataView): boolean {
  if (file.length === 0 || file.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i])) {
    const remedy = 'Give a file made by `shapevote build`, by `save()` or by the page.'
    throw new ShapevoteError('not-a-library', `This ${file.length ? '' : 'empty '}file is not a library. ${remedy}`)
  }
  if (file.length < HEADER_BYTES) throw truncated(file.length, `at least ${HEADER_BYTES}`)
  const version = view.getUint32(VERSION_AT, true)
  if (version > FORMAT_VERSION) {
    const found = `The library file has format ${version}, newer than the format ${FORMAT_VERSION} that this version reads`
    throw new ShapevoteError('library-too-new', `${found}. Update shapevote.`)
  }
  const length = view.getUint32(LENGTH_AT, true)
  const seal = sealOf(file)
  const isIntact = checksumOf(file, seal) === view.getUint32(CHECKSUM_AT, true)
  if (!isIntact) throw file.length < length ? truncated(file.length, `${length}`) : damaged('its checksum is wrong')
  if (version === 0 || length !== file.length) throw damaged('its header is wrong')
  return seal === view.getUint32(file.length - SEAL_BYTES + SECTION_HEADER_BYTES, true)
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length)

function splitSections(file: Uint8Array): Sections {
  const view = viewOf(file)
  const sections: Sections = new Map()
  for (let at = HEADER_BYTES; at < file.length;) {
    const start = at + SECTION_HEADER_BYTES
    const end = start > file.length ? Infinity : start + view.getUint32(at + NAME_BYTES + 4, true)
    if (end > file.length) throw damaged('a section runs past its end')
    const name = String.fromCharCode(...file.subarray(at, at + NAME_BYTES)).trimEnd()
    sections.set(name, { version: view.getUint32(at + NAME_BYTES, true), bytes: file.subarray(start, end) })
    at = padded(end)
  }
  return sections
}

/** Fills an empty store from a file, and returns its sections if they can be trusted. They may be views of the file. */
export function readLibrary(file: Uint8Array, store: Store): Sections {
  const isSealed = checkHeader(file, viewOf(file))
  const sections = splitSections(file.byteOffset % 8 === 0 ? file : new Uint8Array(file))
  const [ids, labels, lengths, figures] = ['ids', 'labels', 'lengths', 'figures'].map((name) => {
    if (!sections.has(name)) throw damaged(`it has no ${name}`)
    return sections.get(name)!.bytes
  })
  const count = lengths.length >> 2
  const [idList, labelList] = [ids, labels].map((bytes) => readTexts(bytes, count))
  const records = viewOf(figures)
  let at = 0
  new Uint32Array(lengths.buffer, lengths.byteOffset, count).forEach((length, i) => {
    if (!isSoundRecord(records, at, at + length)) throw damaged(`the figure of "${idList[i]}" makes no sense`)
    store.append(idList[i], labelList[i], figures.subarray(at, (at += length)))
  })
  if (at !== figures.length || new Set(idList).size < count) throw damaged('its ids and figures do not agree')
  return isSealed ? sections : new Map()
}

function readTexts(bytes: Uint8Array, count: number): string[] {
  let texts: unknown
  try {
    texts = JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    throw damaged('its ids or labels are not JSON')
  }
  if (Array.isArray(texts) && texts.length === count && texts.every((text) => typeof text === 'string')) return texts
  throw damaged(`it lacks an id and a label for each of its ${count} shapes`)
}
