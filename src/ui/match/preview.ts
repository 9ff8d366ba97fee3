import { nothing, svg, type ReactiveControllerHost } from 'lit'
import type { Picture } from '../shared/workspace.ts'

/** The picture under its outline, where the browser can show its format; a TIFF has its outline alone. */
export class Preview {
  readonly #host: ReactiveControllerHost
  #file: Blob | undefined
  #url = ''
  #isShowable = false

  constructor(host: ReactiveControllerHost) {
    this.#host = host
  }

  layer(picture: Picture | undefined) {
    if (picture?.file !== this.#file) this.#load(picture?.file)
    if (!picture || !this.#isShowable) return nothing
    return svg`<image href=${this.#url} width=${picture.width} height=${picture.height} preserveAspectRatio="none" />`
  }

  #load(file: Blob | undefined): void {
    URL.revokeObjectURL(this.#url)
    this.#file = file
    this.#isShowable = false
    if (!file) return
    const image = new Image()
    image.src = this.#url = URL.createObjectURL(file)
    image.onload = () => {
      this.#isShowable ||= file === this.#file
      this.#host.requestUpdate()
    }
  }
}
