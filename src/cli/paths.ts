import nodePath, { posix, type PlatformPath } from 'node:path'

/** The INPUTs as absolute paths with `/`, and the way back from any path below them to what the user wrote. */
export function resolveInputs(given: readonly string[], path: PlatformPath = nodePath) {
  const withSlashes = (text: string) => text.replaceAll(path.sep, '/')
  const absolutes = given.map((each) => withSlashes(path.resolve(each)))
  // Only a root ends in a slash: "/", "C:/" or "//server/share/".
  const stems = absolutes.map((absolute) => absolute.replace(/\/$/, ''))
  const places = new Map<string, number[]>(stems.map((stem) => [stem, []]))
  stems.forEach((stem, place) => places.get(stem)!.push(place))

  /** The places of the INPUTs that are or hold this path, the nearest first. */
  function placesOf(absolute: string): number[] {
    const names = absolute.replace(/\/$/, '').split('/')
    return names.flatMap((_, up) => places.get(names.slice(0, names.length - up).join('/')) ?? [])
  }

  function asWritten(absolute: string): string {
    const [place] = placesOf(absolute)
    const below = absolute.slice(stems[place].length + 1)
    if (!below) return given[place]
    // "D:" is the drive's current folder, and a share's two leading slashes must stay.
    const folder = withSlashes(given[place])
    if (path !== posix && /^[a-z]:$/i.test(folder)) return folder + below
    return (folder.startsWith('//') ? '/' : '') + posix.join(folder, below)
  }

  return { absolutes, placesOf, asWritten }
}
