import { html } from 'lit'
import { showDialog } from '../../widgets/dialog.ts'

const CAUSES: Record<string, string> = {
  NotAllowedError: 'The browser was not allowed to use the camera. Allow it in the site’s settings, or open a picture.',
  NotFoundError: 'This device has no camera. Open a picture instead.',
  NotReadableError: 'Another program is using the camera. Close it and try again.',
}

/** Resolves with null if the user backs out. */
export async function takePhoto(): Promise<Blob | null> {
  if (!navigator.mediaDevices) throw new Error('The browser offers the camera only to a page on HTTPS or localhost.')
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { facingMode: 'environment', width: { ideal: 1920 } } })
    .catch((error: Error) => Promise.reject(new Error(CAUSES[error.name] ?? error.message)))
  try {
    const video = Object.assign(document.createElement('video'), { srcObject: stream, muted: true, playsInline: true })
    await video.play()
    const body = html`${video}
      <p class="muted">Lay the object on a plain background of another colour.</p>`
    if (!(await showDialog({ title: 'Camera', body, action: 'Take photo' }))) return null
    const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight)
    canvas.getContext('2d')!.drawImage(video, 0, 0)
    return await canvas.convertToBlob()
  } finally {
    for (const track of stream.getTracks()) track.stop()
  }
}
