import { FLAGS, type FlagName, type FlagSpec } from './arguments.ts'
import { COMMANDS } from './commands.ts'
import { table } from './terminal.ts'

const INPUTS = `An INPUT is a picture, an outline file, a file of many specimens, a folder or a zip. A shape's label is
its own, or else its subfolder's name, or else its file name less a trailing number (apple-12.gif is "apple").

Exit status: 0 all done, 1 some input failed, 2 wrong usage.`

const EXAMPLES = `Examples:
  shapevote build leaves/ -o leaves.shapevote
  shapevote build leaves.shapevote more/ -o leaves.shapevote
  shapevote match unknown/ -l leaves.shapevote -o results.csv`

function optionsOf(names: FlagName[]): string {
  const rows = names.map((name) => {
    const { short, value = '', help }: FlagSpec = FLAGS[name]
    const forms = name === short ? `-${name}` : `${short ? `-${short},` : '   '} --${name}`
    return [`  ${forms} ${value}`, help]
  })
  return `Options:\n${table(rows)}`
}

export function helpFor(name?: string): string {
  if (name) {
    const { usage, summary, flags } = COMMANDS[name]
    const parts = [`Usage: shapevote ${usage} [options]`, `${summary}.`, optionsOf([...flags, 'help'])]
    return [...parts, ...(usage.includes('INPUT') ? [INPUTS] : [])].join('\n\n')
  }
  const commands = table(Object.values(COMMANDS).map(({ usage, summary }) => [`  shapevote ${usage}`, summary]))
  const more = 'Run "shapevote COMMAND --help" for the options of a command.'
  return ['Shapevote classifies shapes by their outlines.', `Usage:\n${commands}`, more, INPUTS, EXAMPLES].join('\n\n')
}
