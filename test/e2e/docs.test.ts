// Runs the manual's scripts and commands. embedding.test.ts runs its web apps.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { samplesOf, useReaders } from './samples.ts'

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith('.md') && existsSync(path),
)
const samples = PAGES.flatMap(samplesOf)
const samplesIn = (language) => samples.filter((sample) => sample.language === language && !sample.file)
const newReader = useReaders()

test.each(samplesIn('js'))('the script under $heading in $page prints what its comments say', ({ code }) => {
  const promised = [...code.matchAll(/console\.log\(.*\) \/\/ (.*)/g)].map(([, text]) => text)
  expect(newReader().node(code).split('\n')).toEqual(expect.arrayContaining(promised))
})

/** These install, test or measure a clone, so they cannot run inside its tests. */
const FOR_A_CLONE = /^(\w+=\S* )*(git|cd|npm|npx (?!shapevote)|node scripts\/).*/gm

test.each(samplesIn('sh'))('the commands under $heading in $page succeed', ({ code }) => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'))
  for (const line of code.match(FOR_A_CLONE) ?? []) {
    for (const path of line.match(/\b(scripts|test)\/[\w/.-]+/g) ?? []) expect(existsSync(path), path).toBe(true)
    for (const [, name] of line.matchAll(/npm run ([\w:]+)/g)) expect(Object.keys(scripts)).toContain(name)
  }
  newReader().shell(code.replace(FOR_A_CLONE, ''))
})

test('no sample is of a kind that is not run', () => {
  const isUnrun = ({ page, language, file }) =>
    file ? page !== 'docs/embedding.md' : ['ts', 'typescript', 'javascript', 'bash', 'html'].includes(language)
  expect(samples.filter(isUnrun)).toEqual([])
})

const anchorsOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  )

test('every link in the manual leads somewhere', () => {
  const broken = PAGES.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
      })
      .map(([link]) => `${page}: ${link}`),
  )
  expect(broken).toEqual([])
})
