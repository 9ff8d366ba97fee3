import sharp from 'sharp'

/** Pictures of one size, in any format, as a Motion JPEG file. */
export async function filmOf(frames: (Buffer | Promise<Buffer>)[]): Promise<Buffer> {
  const asJpeg = async (frame) =>
    sharp(await frame)
      .flatten({ background: 'white' })
      .toColourspace('srgb')
      .jpeg({ quality: 85 })
      .toBuffer()
  return Buffer.concat(await Promise.all(frames.map(asJpeg)))
}

/** Chromium's camera then plays the file, whose name must end in .mjpeg, and asks for no leave. */
export const cameraFlags = (file: string): string[] => [
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
  `--use-file-for-fake-video-capture=${file}`,
]
