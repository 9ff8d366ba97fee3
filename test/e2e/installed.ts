import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'

/** A folder elsewhere with the packed package in it. Its dependencies are linked, so that no registry is needed. */
export function installPackage() {
  const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
  const packed = execFileSync('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder])
  const home = join(folder, 'node_modules/shapevote')
  mkdirSync(home, { recursive: true })
  execFileSync('tar', ['-xzf', join(folder, `${packed}`.trim()), '-C', home, '--strip-components=1'])
  const manifest = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'))
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(folder, 'node_modules', name)), { recursive: true })
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name))
  }
  writeFiles(folder, { 'package.json': '{ "type": "module", "dependencies": { "shapevote": "*" } }' })
  return { folder, home, manifest, command: join(home, manifest.bin.shapevote) }
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
}
