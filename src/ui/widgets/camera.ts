import type { ReactiveControllerHost } from 'lit'
import { attempt } from '../state/notices.ts'
import type { Box } from '../util/outline-path.ts'
import './camera.css'

/** In pixels: the longer side of the frames that are worked on, unless a view asks for less. Photos have the camera's full size. */
const FRAME_SIDE = 640
/** How much of the rate that is shown comes from the latest frame. */
const RATE_SMOOTHING = 0.15
const CAUSES: Record<string, string> = {
  NotAllowedError: 'The browser was not allowed to use the camera. Allow it in the site’s settings, or open a picture.',
  NotFoundError: 'This device has no camera. Open a picture instead.',
  NotReadableError: 'Another program is using the camera. Close it and try again.',
}

/** `signal` is aborted when the camera stops. What it throws stops the camera, and is shown. */
export type FrameWork = (frame: ImageData, signal: AbortSignal) => Promise<unknown>

async function openStream(): Promise<MediaStream> {
  if (!navigator.mediaDevices) throw new Error('The browser offers the camera only to a page on HTTPS or localhost.')
  return navigator.mediaDevices
    .getUserMedia({ video: { facingMode: 'environment', width: { ideal: 1280 } } })
    .catch((error: Error) => Promise.reject(new Error(CAUSES[error.name] ?? `The camera failed: ${error.message}`)))
}

/** The camera's stream, worked on a frame at a time: always the newest, so that none queue up. It stops with its view. */
export class Camera {
  /** It fills its positioned parent, as an SVG whose viewBox is `box` does. */
  readonly video = Object.assign(document.createElement('video'), {
    className: 'camera',
    muted: true,
    playsInline: true,
  })
  readonly #host: ReactiveControllerHost
  readonly #work: FrameWork
  readonly #side: number
  readonly #context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
  #session: AbortController | null = null
  #frameMs = 0

  constructor(host: ReactiveControllerHost, work: FrameWork, side = FRAME_SIDE) {
    this.#host = host
    this.#work = work
    this.#side = side
    host.addController({ hostDisconnected: () => this.stop() })
  }

  get isOn(): boolean {
    return this.#session !== null
  }

  /** The bounds of a frame. They change when a phone is turned. */
  get box(): Box {
    const [width, height] = [this.video.videoWidth || 1, this.video.videoHeight || 1]
    const scale = Math.min(1, this.#side / Math.max(width, height))
    return { x: 0, y: 0, width: Math.round(scale * width), height: Math.round(scale * height) }
  }

  /** Of the frames that were worked on; 0 before the second. */
  get framesPerSecond(): number {
    return this.#frameMs && 1000 / this.#frameMs
  }

  async start(): Promise<void> {
    if (this.isOn) return
    const { signal } = (this.#session = new AbortController())
    this.#frameMs = 0
    this.#host.requestUpdate()
    await this.#stoppingOnError(signal, async () => {
      const stream = await openStream()
      const close = () => stream.getTracks().forEach((track) => track.stop())
      if (signal.aborted) return close()
      signal.addEventListener('abort', close)
      stream.getVideoTracks()[0].onended = () => attempt(() => this.#stoppingOnError(signal, unplugged))
      this.video.srcObject = stream
      await this.video.play()
      attempt(() => this.#stoppingOnError(signal, () => this.#follow(signal)))
    })
  }

  stop(): void {
    this.#session?.abort()
    this.#session = this.video.srcObject = null
    this.#host.requestUpdate()
  }

  /** The present frame at the camera's full size, as a PNG file. */
  photo(): Promise<Blob> {
    const canvas = new OffscreenCanvas(this.video.videoWidth, this.video.videoHeight)
    canvas.getContext('2d')!.drawImage(this.video, 0, 0)
    return canvas.convertToBlob()
  }

  async #stoppingOnError(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    try {
      await work()
    } catch (error) {
      if (signal.aborted) return
      this.stop()
      throw error
    }
  }

  async #follow(signal: AbortSignal): Promise<void> {
    for (let last = 0; !signal.aborted;) {
      // Asked for before the work, so that a frame which arrives meanwhile is not waited for.
      const next = new Promise((resolve) => this.video.requestVideoFrameCallback(resolve))
      await this.#work(this.#frame(), signal)
      const now = performance.now()
      if (last) this.#frameMs += (this.#frameMs ? RATE_SMOOTHING : 1) * (now - last - this.#frameMs)
      last = now
      this.#host.requestUpdate()
      await next
    }
  }

  #frame(): ImageData {
    const { width, height } = this.box
    const { canvas } = this.#context
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    this.#context.drawImage(this.video, 0, 0, width, height)
    return this.#context.getImageData(0, 0, width, height)
  }
}

const unplugged = () => Promise.reject(new Error('The camera has stopped. Check that it is connected and allowed.'))
