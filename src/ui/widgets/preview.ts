import { nothing, svg, type ReactiveControllerHost } from 'lit'
import { pixelsOf } from '../../inspect.ts'
import { shelf } from '../state/libraries/shelf.ts'
import type { Box } from '../util/outline-path.ts'

/** An address for the picture as the matcher decoded it, since a browser cannot show a TIFF or a PGM by itself. */
async function addressOf(file: Blob): Promise<string> {
  const { width, height, data } = (await pixelsOf((await shelf.ready()).matcher, file))!
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0)
  return URL.createObjectURL(await canvas.convertToBlob())
}

/** The picture under its outline. */
export class Preview {
  readonly #host: ReactiveControllerHost
  #file: Blob | undefined
  #url = ''

  constructor(host: ReactiveControllerHost) {
    this.#host = host
  }

  layer(picture: (Box & { file: Blob }) | undefined) {
    // It fails only if the library is closed meanwhile, and the outline shows without it.
    if (picture?.file !== this.#file) this.#load(picture?.file).catch(console.warn)
    if (!picture || !this.#url) return nothing
    const { x, y, width, height } = picture
    return svg`<image href=${this.#url} x=${x} y=${y} width=${width} height=${height} preserveAspectRatio="none" />`
  }

  async #load(file: Blob | undefined): Promise<void> {
    URL.revokeObjectURL(this.#url)
    this.#file = file
    this.#url = ''
    if (!file) return
    const url = await addressOf(file)
    if (file !== this.#file) return URL.revokeObjectURL(url)
    this.#url = url
    this.#host.requestUpdate()
  }
}
