export interface NamedFile {
  /** With `/` between folders. */
  path: string
  size: number
  bytes(): Promise<Uint8Array>
}

export interface Folder {
  path: string
  /** Every file below it, at any depth. Their paths start with the folder's. */
  files: readonly NamedFile[]
}

export const segmentsOf = (path: string): string[] => path.split('/').filter((name) => name !== '' && name !== '.')

/** The leading folders that all these lists of names have in common. */
export function sharedSegments(lists: readonly string[][]): string[] {
  return lists.reduce((shared, names) => {
    const differs = shared.findIndex((name, i) => name !== names[i])
    return differs < 0 ? shared : shared.slice(0, differs)
  }, lists[0] ?? [])
}

/** "2" comes before "10". */
export const compareNaturally = (a: string, b: string): number =>
  (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b)
let collator: Intl.Collator | undefined
