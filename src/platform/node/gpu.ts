/** In a variable, so that no bundler goes looking for a package that may not be installed. */
const OPTIONAL_PACKAGE = 'webgpu'

/** Kept for good: the process aborts if Dawn is collected while any of its work is pending. */
let dawn: GPU | undefined

/** Rejects without the package. */
export async function findGpu(): Promise<GPU | undefined> {
  const { create }: typeof import('webgpu') = await import(/* @vite-ignore */ OPTIONAL_PACKAGE)
  return (dawn ??= create([]))
}
