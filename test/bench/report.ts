export const print = (name, ...figures) => console.log(name.padEnd(52), figures.join(', '))

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

export const cpuMs = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000

export const ms = (time) => `${time.toFixed(time < 20 ? 2 : 0)} ms`

/** A time, another that it is measured against, and their ratio. */
export const beside = (name, time, otherName, otherTime) =>
  print(name, ms(time), `${otherName} ${ms(otherTime)}`, `ratio ${(time / otherTime).toFixed(2)}`)

/** Runs the parts that the command line names after its data folder, or all of them. */
export async function runParts(parts) {
  for (const name of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(parts)) {
    console.log(`\n${name}`)
    await parts[name]()
  }
}
