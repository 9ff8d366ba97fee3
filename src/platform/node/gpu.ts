import { existsSync } from 'node:fs'

/** In a variable, so that no bundler goes looking for a package that may not be installed. */
const OPTIONAL_PACKAGE = 'webgpu'

/** Kept for good: the process aborts if Dawn is collected while any of its work is pending. */
let dawn: GPU | undefined

/** How Linux shows a graphics card: in general, under NVIDIA's driver, and under WSL. */
const DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg']

/** False where there is surely no hardware. Dawn would try the software drivers, and warn on standard error. */
export const mayHaveGpu = (): boolean => process.platform !== 'linux' || DEVICES.some((path) => existsSync(path))

/** Rejects without the package. */
export async function findGpu(): Promise<GPU | undefined> {
  const { create }: typeof import('webgpu') = await import(/* @vite-ignore */ OPTIONAL_PACKAGE)
  return (dawn ??= create([]))
}
