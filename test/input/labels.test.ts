import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { listShapeFiles, withLabels } from '../../src/files.ts'
import { COLUMNS, file, folder } from './named-files.ts'

const labelsOf = ({ files }) => files.map(({ label }) => label).join(' ')
const list = (names, labels) => listShapeFiles([folder('/home/fig', names.split(', '))], { labels })

test.each([
  ['test/pear/1.png, train/pear/1.png, train/plum/1.png', 'pear pear plum'],
  ['train/pear/1.png, train/plum/1.png', 'pear plum'],
  ['pear/train/1.png, pear/val/1.png, plum/train/1.png', 'pear pear plum'],
  ['train/pear.0.png, train/plum.1.png, val/pear.2.png', 'pear plum pear'],
  ['train2017/pear/1.png, train2017/plum/1.png, val2017/pear/1.png', 'pear plum pear'],
  ['fold1/pear/1.png, fold2/plum/1.png', 'pear plum'],
  ['bus/1.png, train/1.png', 'bus train'],
  ['download/pear/1.png, download/plum/1.png', 'pear plum'],
  [
    'DSC_0042.JPG, elm.png, IMG_0001.jpg, PXL_20240101_101010.jpg, Screenshot 2024-05-01 at 9.png',
    'fig elm fig fig fig',
  ],
  ['bee copy.png, bee-1 (2).png, pea.png, samphire.png', 'bee bee pea samphire'],
  ['ash1.png, ash2.png, ash3.png, yew-11.png, yew-12.png', 'ash ash ash yew yew'],
])('%s are %s, with no warning', async (names, expected) => {
  const listing = await list(names)
  expect([labelsOf(listing), listing.warnings]).toEqual([expected, []])
})

test.each([
  ['nut.png, T8.png, T10.png, T25.png', /"T" for T8, T10, T25/, 'whole-name', 'nut T8 T10 T25'],
  ['A3.png, A4.png, letter.png', /"A" for A3, A4/, 'whole-name', 'A3 A4 letter'],
  ['leaf_01.png, leaf_02.png', /All 2 .* "leaf".* "fig"/, 'folder', 'fig fig'],
  ['2023/ash/1.png, 2023/yew/1.png, 2024/ash/1.png', /"2023" for ash, yew/, 'folder', 'ash yew ash'],
])('%s get a warning, and other labels on request', async (names, warning, source, expected) => {
  const listing = await list(names)
  expect(listing.warnings).toEqual([expect.stringMatching(warning)])
  expect(listing.labelSources).toContain(source)
  expect(labelsOf(withLabels(listing, source))).toBe(expected)
  expect(labelsOf(await list(names, source))).toBe(expected)
})

test.each([
  ['a label', { id: 'a.png', label: 'fig' }, 'fig fig'],
  ['such names under another label', { id: 'ash/leaf9.jpg', label: 'ash' }, 'fig fig'],
  ['such names as a label', { id: 'leaf9.jpg', label: 'leaf' }, 'leaf leaf'],
  ['neither', { id: 'ash/ash9.jpg', label: 'ash' }, 'leaf leaf'],
])('a lone folder follows a library that has %s', async (_, known, expected) => {
  const listing = await listShapeFiles([folder('/fig', ['leaf1.jpg', 'leaf2.jpg'])], { library: [known] })
  expect(labelsOf(listing)).toBe(expected)
})

test.each([
  ['2023/ash, 2024/yew', 'ash yew'],
  ['ash, new/yew', 'ash yew'],
  ['ash/cut, yew/cut', 'ash yew'],
  ['ash/train, yew/val', 'ash yew'],
])('the folders %s, given side by side, are %s', async (paths, expected) => {
  const folders = paths.split(', ').map((path) => folder(`/home/${path}`, ['1.png']))
  expect(labelsOf(await listShapeFiles(folders))).toBe(expected)
})

test('a file given beside a folder does not change its label', async () => {
  expect(labelsOf(await listShapeFiles([file('/home/elm.png'), folder('/home/new/ash', ['1.png'])]))).toBe('elm ash')
})

test.each([['leaves'], [['leaves']], [[null]], [[{ path: 'a', files: ['b'] }]]])(
  '%j is no list of files',
  async (inputs) => {
    await expect(listShapeFiles(inputs)).rejects.toMatchObject({ code: 'invalid-option' })
  },
)

test('labels that differ only in spelling get a warning', async () => {
  const { warnings } = await list('train/Red_oak/1.png, train/A/1.png, val/red oak/1.png, val/a/1.png')
  expect(warnings).toEqual([expect.stringMatching(/: "Red_oak" and "red oak"\.$/)])
})

test('a table of labels labels the files that it lists, and is never a shape', async () => {
  const table = 'Image;Species;Width;Height\nIMG_1;ash;640;480\nnew\\IMG_2.jpg;yew;800;600\nIMG_9;yew;300;700'
  const pictures = { 'IMG_1.jpg': COLUMNS, 'IMG_3.jpg': COLUMNS, 'new/IMG_2.jpg': COLUMNS }
  const listing = await listShapeFiles([folder('d', { ...pictures, 'kinds.csv': table })])
  expect([labelsOf(listing), ...listing.reasons.keys()]).toEqual(['ash d yew', 'd/kinds.csv'])
  expect(listing.warnings).toEqual([expect.stringMatching(/1 of 3 .*IMG_3/)])
})

test('a file without a shape beside a zip’s one folder changes no id and no label', async () => {
  const zip = zipSync({ 'set/ash/1.png': COLUMNS, 'set/yew/1.png': COLUMNS, 'about.json': Buffer.from('{"by":"me"}') })
  const { files, warnings } = await listShapeFiles([file('a.zip', zip)])
  expect(files).toMatchObject([{ id: 'about.json' }, { id: 'ash/1.png', label: 'ash' }, { label: 'yew' }])
  expect(warnings).toEqual([])
})

test('earlier results label nothing', async () => {
  const results = 'file,label,score,confidence\nash.png,yew,0.5,0.9\nelm.png,yew,0.6,0.8\nb.png,yew,0.1,0.2'
  expect(labelsOf(await listShapeFiles([folder('d', { 'ash.png': COLUMNS, 'results.csv': results })]))).toBe('ash')
})

test('any column of specimens can be the label, and an unknown source is refused', async () => {
  const points = [[0, 0], [4, 0], [0, 3]] // prettier-ignore
  const items = [{ label: 'ash', site: 'north', points }, { label: 'yew', site: 'south', points }] // prettier-ignore
  const listing = await listShapeFiles([file('a.json', JSON.stringify(items))])
  expect(labelsOf(withLabels(listing, 'column:site'))).toBe('north south')
  expect(() => withLabels(listing, 'column:age')).toThrow(/column:site/)
})

test('a label that is not UTF-8 gets a warning', async () => {
  const text = Buffer.from('label,x,y\nch\xeane,0,0\nch\xeane,4,0\nch\xeane,0,3', 'latin1')
  expect((await listShapeFiles([file('a.csv', text)])).warnings).toEqual([expect.stringContaining('UTF-8')])
})
