export interface PickedFile {
  /** With the folders above it, where a folder was picked. */
  path: string
  file: Blob
}

const picked = (file: File): PickedFile => ({ path: file.webkitRelativePath || file.name, file })

/** Older phones and tablets have the property but not the chooser, and nothing tells them from newer ones. */
export const canPickFolders = (): boolean =>
  'webkitdirectory' in HTMLInputElement.prototype && !matchMedia('(pointer: coarse) and (hover: none)').matches

let lastInput: HTMLInputElement | undefined

/** Opens the system's file chooser. Resolves with no files if the user backs out. */
export function pickFiles(what: 'file' | 'files' | 'folder'): Promise<PickedFile[]> {
  // Safari may collect an input that is not in the document before it has fired.
  lastInput?.remove()
  const input = (lastInput = document.body.appendChild(document.createElement('input')))
  input.type = 'file'
  input.hidden = true
  input.multiple = what === 'files'
  input.webkitdirectory = what === 'folder'
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...input.files!].map(picked))
    input.click()
  })
}

/** The files of a drop or a paste, with folders searched to any depth. */
export async function transferredFiles({ items }: DataTransfer): Promise<PickedFile[]> {
  const found = [...items]
    .filter((item) => item.kind === 'file')
    .map((item) => {
      const entry = item.webkitGetAsEntry()
      return entry?.isDirectory ? filesIn(entry) : [picked(item.getAsFile()!)]
    })
  return (await Promise.all(found)).flat()
}

async function filesIn(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    return [{ path: entry.fullPath.slice(1), file }]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const children: FileSystemEntry[] = []
  // A reader hands out a folder's entries a hundred or so at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (more.length === 0) return (await Promise.all(children.map(filesIn))).flat()
    children.push(...more)
  }
}

export const areLibraries = (files: PickedFile[]): boolean => files.every(({ path }) => /\.shapevote$/i.test(path))

/** That of the one folder or file, if there is only one. */
export function nameOfDrop(files: PickedFile[]): string {
  const [top, ...others] = new Set(files.map(({ path }) => path.split('/')[0]))
  return others.length === 0 ? top.replace(/\.\w+$/, '') : 'My shapes'
}
