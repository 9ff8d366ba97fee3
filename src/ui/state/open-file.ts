import type { Outline, Point, SegmentOptions } from '../../index.ts'
import { shelf } from './libraries/shelf.ts'
import { SHEET } from '../pad/pen.ts'
import { messageOf } from '../util/format.ts'
import { areLibraries, type PickedFile } from '../io/pick-files.ts'
import { goTo, type ViewName } from './navigation.ts'
import { fitted, pathsOf, squareAround } from '../util/outline-path.ts'
import { workspace, type Subject } from './workspace.ts'

const MARGIN = 0.1

/** An outline without a picture. */
export const onSheet = (name: string, shape: Outline): Subject => ({
  origin: 'file',
  name,
  shape: fitted(shape, SHEET.width, MARGIN),
  scale: SHEET.width / squareAround(shape, MARGIN).width,
})

/** As `at`, this picks the same object again, whatever the threshold. */
export const pointOn = (object: Outline): Point => pathsOf(object)[0][0]

export async function readSubject(name: string, file: Blob, corrections: SegmentOptions = {}): Promise<Subject> {
  const { matcher } = await shelf.ready()
  const { shape, objects, picture, doubt } = await matcher.read(file, corrections).catch((error) => {
    throw new Error(`${name}: ${messageOf(error)}`, { cause: error })
  })
  if (!picture) return onSheet(name, shape)
  return {
    origin: 'file',
    name,
    shape,
    picture: { ...picture, objects, doubt, file, corrections, applied: corrections },
  }
}

let opened = 0

/** Shows a picture or a file of points. If it cannot be read, what was showing stays. */
export async function openFile(name: string, file: Blob): Promise<void> {
  const turn = ++opened
  const subject = await readSubject(name, file)
  if (turn === opened) workspace.show(subject)
}

async function holdsSeveral({ path, file }: PickedFile): Promise<boolean> {
  const { listShapeFiles } = await import('../../files.ts')
  const bytes = async () => new Uint8Array(await file.arrayBuffer())
  return (await listShapeFiles([{ path, size: file.size, bytes }])).files.length > 1
}

/** Files that are dropped on a sheet, or opened from it. One shape is shown; more go to the view that takes them. */
export async function openShapes(files: PickedFile[]): Promise<void> {
  const handTo = async (view: ViewName) => (await goTo(view)).receive!(files)
  const [{ path, file }] = files
  if (areLibraries(files)) return handTo('library')
  if (files.length > 1 || /\.zip$/i.test(path)) return handTo('batch')
  try {
    await openFile(path, file)
  } catch (error) {
    // A file of many specimens is refused as one shape.
    if (await holdsSeveral(files[0]).catch(() => false)) return handTo('batch')
    throw error
  }
}
