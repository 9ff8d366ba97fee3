import type { Outline, SegmentOptions } from '../../index.ts'
import { shelf } from '../libraries/shelf.ts'
import { SHEET } from '../pad/pen.ts'
import { messageOf } from './format.ts'
import { notices } from './notices.ts'
import { oneAtATime } from './one-at-a-time.ts'
import { fitted } from './outline-path.ts'
import { workspace, type Subject } from './workspace.ts'

const MARGIN = 0.1

async function read(name: string, file: Blob, corrections: SegmentOptions): Promise<Subject> {
  const { matcher } = await shelf.ready()
  const { shape, objects, picture } = await matcher.read(file, corrections)
  notices.dismissError()
  return picture
    ? { origin: 'file', name, shape, picture: { ...picture, objects, file, corrections } }
    : { origin: 'file', name, shape: fitted(shape, SHEET.width, MARGIN) }
}

let opened = 0

/** Shows a picture, or one object in it, or a file of points. If it cannot be read, what was showing stays. */
export async function openFile(name: string, file: Blob, object?: Outline): Promise<void> {
  const turn = ++opened
  const subject = await read(name, file, {}).catch((error) => {
    throw new Error(`${name}: ${messageOf(error)}`, { cause: error })
  })
  if (turn === opened) workspace.show(object && subject.picture ? { ...subject, shape: object } : subject)
}

let wanted: SegmentOptions = {}

const reread = oneAtATime(async () => {
  const { generation, subject } = workspace
  const corrected = subject.picture && (await read(subject.name, subject.picture.file, wanted))
  if (corrected && generation === workspace.generation) workspace.amend(corrected)
})

/** Finds the outline in the current picture afresh. */
export function correctPicture(corrections: SegmentOptions): Promise<void> {
  wanted = corrections
  return reread()
}
