import { race, raceLocate, type Lap } from '../../../inspect.ts'
import { exampleScene } from '../../state/example-scene.ts'
import { nextExample } from '../../state/examples.ts'
import type { Library } from '../../state/libraries/library.ts'
import { workspace } from '../../state/workspace.ts'
import { count } from '../../util/format.ts'

/** In pixels: a webcam's frame, and HD and full HD. A software adapter gets the first alone. */
const SCENE_WIDTHS = [640, 1280, 1920]
const LIGHTS = ['#fff', '#d9a577', '#fff', '#86aed6', '#9c9', '#fff']

export type TitledLap = Lap & { title: string }

interface Course {
  library: Library
  isSoftware: boolean
  signal: AbortSignal
  onLap(lap: TitledLap): void
}

export interface Race {
  invitation: string
  /** What one bar is the time of. */
  heading: string
  /** What the laps were run on, for above the chart. */
  describe(library: Library): string
  run(course: Course): Promise<unknown>
}

/** As pixels, so that no decoding is timed. Uneven, coloured light makes it a photo: a mask would need no edges. */
function asPhoto(scene: ImageBitmap, width: number): ImageData {
  const height = Math.round((width * scene.height) / scene.width)
  const context = new OffscreenCanvas(width, height).getContext('2d')!
  context.drawImage(scene, 0, 0, width, height)
  const light = context.createConicGradient(0, width / 2, height / 2)
  LIGHTS.forEach((colour, i) => light.addColorStop(i / (LIGHTS.length - 1), colour))
  Object.assign(context, { fillStyle: light, globalCompositeOperation: 'multiply' })
  context.fillRect(0, 0, width, height)
  return context.getImageData(0, 0, width, height)
}

export const RACES = {
  match: {
    invitation: 'It times the shape from the Match view against libraries of several sizes',
    heading: 'Time for one query',
    describe: ({ info }) =>
      `${workspace.options.method === 'sks' ? 'SKS' : 'The cascade'} on “${info.name}”, and on bent copies of its shapes where it is too small.`,
    async run({ library, signal, onLap }) {
      const shape = workspace.subject.shape ?? (await nextExample(library)).shape!
      await race(library.matcher, shape, { ...workspace.options, size: false, signal }, (lap) => {
        onLap({ ...lap, title: count(lap.size, 'shape') + (lap.batch > 1 ? `, ${lap.batch} queries at a time` : '') })
      })
    },
  },
  find: {
    invitation: 'It times the search for the library’s shapes in a heap of them, in pictures of several sizes',
    heading: 'Time for one picture',
    describe: ({ info, size }) =>
      `Looking for all ${count(size, 'shape')} of “${info.name}” in a heap of some of them.`,
    async run({ library, isSoftware, signal, onLap }) {
      if (library.size === 0) throw new Error('The library is empty, so there is nothing to look for.')
      const scene = await createImageBitmap((await exampleScene(library)).file)
      for (const width of isSoftware ? SCENE_WIDTHS.slice(0, 1) : SCENE_WIDTHS) {
        const picture = asPhoto(scene, width)
        const lap = await raceLocate(library.matcher, picture, { signal })
        onLap({ ...lap, title: `${width} × ${picture.height} pixels` })
      }
    },
  },
} satisfies Record<string, Race>
