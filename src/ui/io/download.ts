/** The browser must have begun to read the file before its address is withdrawn. */
const KEEP_MS = 60_000

export function download(name: string, content: BlobPart): void {
  const link = document.createElement('a')
  link.download = name
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS)
}
