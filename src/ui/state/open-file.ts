import type { Outline, Point, SegmentOptions } from '../../index.ts'
import { shelf } from './libraries/shelf.ts'
import { SHEET } from '../pad/pen.ts'
import { messageOf } from '../util/format.ts'
import { notices } from './notices.ts'
import { oneAtATime } from '../util/one-at-a-time.ts'
import { fitted, pathsOf } from '../util/outline-path.ts'
import { workspace, type Subject } from './workspace.ts'

const MARGIN = 0.1

/** An outline without a picture. */
export const onSheet = (name: string, shape: Outline): Subject => ({
  origin: 'file',
  name,
  shape: fitted(shape, SHEET.width, MARGIN),
})

/** As `at`, this picks the same object again, whatever the threshold. */
export const pointOn = (object: Outline): Point => pathsOf(object)[0][0]

export async function readSubject(name: string, file: Blob, corrections: SegmentOptions = {}): Promise<Subject> {
  const { matcher } = await shelf.ready()
  const { shape, objects, picture } = await matcher.read(file, corrections).catch((error) => {
    throw new Error(`${name}: ${messageOf(error)}`, { cause: error })
  })
  notices.dismissError()
  if (!picture) return onSheet(name, shape)
  return { origin: 'file', name, shape, picture: { ...picture, objects, file, corrections } }
}

let opened = 0

/** Shows a picture or a file of points. If it cannot be read, what was showing stays. */
export async function openFile(name: string, file: Blob): Promise<void> {
  const turn = ++opened
  const subject = await readSubject(name, file)
  if (turn === opened) workspace.show(subject)
}

let wanted: SegmentOptions = {}

const reread = oneAtATime(async () => {
  const { generation, subject } = workspace
  const corrected = subject.picture && (await readSubject(subject.name, subject.picture.file, wanted))
  if (corrected && generation === workspace.generation) workspace.amend({ ...subject, ...corrected })
})

/** Finds the outline in the current picture afresh. */
export function correctPicture(corrections: SegmentOptions): Promise<void> {
  wanted = corrections
  return reread()
}
