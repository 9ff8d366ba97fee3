import { createMatcher, type LocateOptions, type Matcher, type Outline, type SegmentOptions } from '../../../index.ts'
import { survey, type Survey } from '../../../inspect.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { squareAround } from '../../util/outline-path.ts'

/** Objects that touch are read as one, so a lone one is likelier among the smaller. */
const TYPICAL_RANK = 0.4

/** The object at `options.at`, or else a typical one. */
export async function specimenOf(matcher: Matcher, picture: Blob, options: SegmentOptions): Promise<Outline> {
  const { shape, objects } = await matcher.read(picture, options)
  if (options.at) return shape
  const sizeOf = (object: Outline) => squareAround(object, 0).width
  return objects.sort((a, b) => sizeOf(a) - sizeOf(b))[Math.floor(TYPICAL_RANK * objects.length)]
}

/** Searches with a library of this one shape. */
export async function surveyWith(shape: Outline, picture: Blob, options: LocateOptions): Promise<Survey> {
  const matcher = await createMatcher({ backend: shelf.backend })
  try {
    await matcher.add([{ id: 'object', shape }])
    return await survey(matcher, picture, options)
  } finally {
    await matcher.dispose()
  }
}
