import type { ReactiveControllerHost } from 'lit'
import { ShapevoteError, type Point } from '../../../index.ts'
import type { Library } from '../../state/libraries/library.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { openFile } from '../../state/open-file.ts'
import { workspace } from '../../state/workspace.ts'
import { Camera } from '../../widgets/camera.ts'
import { answerTo, type Answer, type Answers } from './answer.ts'
import { Steady } from './steady.ts'

/** In pixels: enough for one object that is held up, and outlined in half the time of 640. */
const FRAME_SIDE = 320
const NO_OBJECT = { title: 'No object yet', detail: 'Show it on a plain background of another colour.' }
/** What a frame of a bare table or a busy room gives, or one that meets a change of library. The next may do better. */
const PASSING = ['blank-picture', 'empty-shape', 'too-large', 'disposed']

/** The answer for what the camera sees. The sheet keeps its drawing meanwhile. */
export class CameraMatch implements Answers {
  readonly camera: Camera
  preparing: number | null = null
  readonly #host: ReactiveControllerHost
  #steady = new Steady()
  #chosen: string | undefined
  /** On the object that the user picked, which it follows. */
  #aim: Point | undefined
  #asked: unknown[] = []

  constructor(host: ReactiveControllerHost) {
    this.#host = host
    this.camera = new Camera(host, (frame, signal) => this.#see(frame, signal), FRAME_SIDE)
  }

  get answer(): Answer | null {
    return this.#steady.shown
  }

  get failure(): Answers['failure'] {
    return this.answer ? null : NO_OBJECT
  }

  start(): Promise<void> {
    this.#steady = new Steady()
    this.#chosen = this.#aim = undefined
    return this.camera.start()
  }

  choose(id: string): void {
    this.#chosen = id
  }

  aimAt(point: Point): void {
    this.#aim = point
    this.#asked = []
  }

  /** The photo takes the stream's place, as any picture that is opened. */
  async takePhoto(): Promise<void> {
    await openFile('photo.png', await this.camera.photo())
  }

  async #see(frame: ImageData, signal: AbortSignal): Promise<void> {
    const library = shelf.current
    if (!library?.size) return void (this.#steady = new Steady())
    const question = [workspace.options, library, library.revision, shelf.backend, this.#chosen]
    const isNew = question.some((part, i) => part !== this.#asked[i])
    this.#asked = question
    const answer = await this.#answerTo(library, frame).catch((error) => {
      if (error instanceof ShapevoteError && PASSING.includes(error.code)) return null
      throw error
    })
    this.preparing = null
    if (signal.aborted) return
    // A new question is answered at once.
    if (isNew) this.#steady = new Steady()
    this.#steady.see(answer)
  }

  async #answerTo(library: Library, frame: ImageData): Promise<Answer> {
    const at = this.#aim
    const shape = at ? (await library.matcher.read(frame, { at })).shape : frame
    const onPrepare = (done: number, total: number) => {
      this.preparing = done / total
      this.#host.requestUpdate()
    }
    // The search for parts would halve the frames wherever the answer is unsure. A photo gets it.
    const options = { ...workspace.options, partial: false, distinct: true, chosen: this.#chosen, onPrepare }
    // Sizes are those of the camera's photos.
    const answer = await answerTo(library, shape, {
      ...options,
      perMm: frame.width / (this.camera.video.videoWidth || 1),
    })
    if (at && at === this.#aim) this.#aim = answer.contour.centre
    return answer
  }
}
