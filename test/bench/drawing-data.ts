// The sets of drawings, each cut into a part to learn from and a part to publish.
import { readFileSync } from 'node:fs'
import { strFromU8, unzipSync } from 'fflate'
import { split } from './accuracy.ts'
import { drawings } from './data.ts'

/** Quick, Draw!'s names for the starter's labels, where they differ. */
const STARTER_NAMES = {
  airplane: 'aeroplane',
  sailboat: 'boat',
  pants: 'trousers',
  'smiley face': 'smiley',
  donut: 'doughnut',
  eyeglasses: 'glasses',
  'sea turtle': 'turtle',
  'wine bottle': 'bottle',
  'floor lamp': 'lamp',
}

/** Every other doodle of each class is for learning, and the rest are held out. */
export function doodleHalves(folder) {
  const doodles = drawings(`${folder}/strokes/doodles.ndjson`)
  const renamed = doodles.map((doodle) => ({
    ...doodle,
    googleName: doodle.label,
    label: STARTER_NAMES[doodle.label] ?? doodle.label,
  }))
  const [learning, heldOut] = split(renamed, (place) => place % 2 === 0)
  return { learning, heldOut }
}

/** For each alphabet, one writer's letters as the library and other writers' as the queries. */
export function letterTasks(folder, teacher, writers) {
  const letters = drawings(`${folder}/omniglot/letters.ndjson`)
  const alphabetOf = ({ label }) => label.split('/')[0]
  return [...new Set(letters.map(alphabetOf))].map((alphabet) => {
    const own = letters.filter((letter) => alphabetOf(letter) === alphabet)
    return [own.filter(({ writer }) => writer === teacher), own.filter(({ writer }) => writers.includes(writer))]
  })
}

/** Omniglot's 20 runs, as pictures: one of each class as the library, and another of each as the queries. */
export function oneShotRuns(folder) {
  const files = unzipSync(readFileSync(`${folder}/omniglot/one-shot-runs.zip`))
  const keys = Object.keys(files).filter((name) => name.endsWith('class_labels.txt'))
  return keys.map((key) => {
    const pairs = strFromU8(files[key])
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(' '))
    return [1, 0].map((side) => pairs.map((pair) => ({ id: pair[side], label: pair[1], shape: files[pair[side]] })))
  })
}
