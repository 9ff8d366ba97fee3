/** In a variable, so that no bundler goes looking for a package that may not be installed. */
const OPTIONAL_PACKAGE = 'webgpu'

/** Rejects without the package. Dawn keeps the process alive for as long as the result is referenced. */
export async function findGpu(): Promise<GPU | undefined> {
  const { create }: typeof import('webgpu') = await import(/* @vite-ignore */ OPTIONAL_PACKAGE)
  return create([])
}
