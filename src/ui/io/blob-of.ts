/** A copy of a large library's bytes or file. `new Blob` would hold up the page until all was copied. */
export function blobOf(source: Uint8Array | Blob): Promise<Blob> {
  if (source instanceof Blob) return new Response(source.stream()).blob()
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(source)
      controller.close()
    },
  })
  return new Response(stream).blob()
}
