// The manual's code samples, and a folder to run them in.
import { spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect } from 'vitest'
import { installPackage, writeFiles } from './installed.ts'
import { sampleFiles } from './sample-files.ts'

/** A sample whose first line is a comment with a file's name is part of a web app. */
export function samplesOf(page) {
  let heading = ''
  return [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)|^```(\w*)\n([^]*?)^```/gm)].flatMap((found) => {
    const [, title, language, code] = found
    heading = title ?? heading
    return title ? [] : [{ page, heading, language, code, file: code.match(/^(?:\/\/|<!--) (\w+\.\w+)( -->)?\n/)?.[1] }]
  })
}

/** Without a command, `shapevote` would serve the page for ever; its options are checked all the same. */
const SHELL = `set -e
npx() { "$@"; }
shapevote() { case "$1" in ''|-*|serve) set -- "$@" --help;; esac; "$NODE" "$COMMAND" "$@"; }`

export function useReaders() {
  let installed, files
  beforeAll(async () => {
    installed = installPackage()
    files = join(installed.folder, 'files')
    writeFiles(files, await sampleFiles())
  })
  afterAll(() => rmSync(installed.folder, { recursive: true }))

  /** A fresh folder with the package and the files that the manual names. Each way to run code there returns its output. */
  return function newReader() {
    const folder = mkdtempSync(join(installed.folder, 'reader-'))
    cpSync(files, folder, { recursive: true })
    symlinkSync(join(installed.folder, 'node_modules'), join(folder, 'node_modules'))
    function run(program, ...args) {
      const env = { ...process.env, NODE: process.execPath, COMMAND: installed.command, NO_COLOR: '1' }
      const { status, stdout, stderr } = spawnSync(program, args, {
        cwd: folder,
        env,
        encoding: 'utf8',
        timeout: 120_000,
      })
      expect(status, stderr).toBe(0)
      return stdout
    }
    return {
      folder,
      shell: (code) => run('bash', '-c', `${SHELL}\n${code}`),
      node: (code) => run(process.execPath, '--input-type=module', '-e', code),
    }
  }
}
