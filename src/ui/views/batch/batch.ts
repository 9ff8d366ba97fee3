import type { Outline, SegmentOptions } from '../../../index.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import type { FailedFile } from '../../io/read-files.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { notices } from '../../state/notices.ts'
import { Task } from '../../state/task.ts'
import type { Picture } from '../../state/workspace.ts'
import { count, whole } from '../../util/format.ts'
import { pack } from '../../util/packed.ts'
import { classify, conditionsOf, filledLibrary } from './classify.ts'
import { Intake } from './intake.ts'
import { without } from './same-file.ts'
import { nameOf, rowIn, rowsOf, withRow, withSplit, type Row, type Source } from './source.ts'
import { NO_LEFTOVERS, Table, type SourceChange } from './table.ts'

/** What the user can do to the table. */
export class Batch {
  readonly task = new Task()
  readonly table = new Table()
  readonly intake = new Intake(this.table)
  /** Whether the user has looked at the measures. */
  isMeasuring = false

  get sources(): Source[] {
    return [...this.table.sources.values()]
  }

  /** Whether the library or the settings have changed since some of the answers were given. */
  get isStale(): boolean {
    const now = shelf.current && conditionsOf(shelf.current)
    return !!now && !this.task.isRunning && this.sources.some(({ conditions }) => conditions !== now)
  }

  /** Rows appear as they are ready, and stay if the rest is cancelled. */
  async add(picked: PickedFile[]): Promise<void> {
    await this.task.run('Classifying', (options) => this.intake.add(picked, options))
    const { length } = this.intake.known
    if (length > 0 && this.task.outcome === 'finished') notices.show({ text: `${whole(length)} already in the table.` })
  }

  async resume(): Promise<void> {
    await this.task.run('Classifying', (options) => this.intake.resume(options))
  }

  async giveUpWaiting(): Promise<void> {
    await this.table.update([], (leftovers) => ({ ...leftovers, waiting: [] }))
    this.task.forget()
  }

  /** Gives each object in a picture a row of its own. If the user has found other objects in it since, both stay. */
  async addObjects(name: string, shape: Outline, picture: Picture): Promise<void> {
    const found = await this.intake.sourceFor(name, shape, picture)
    if (this.table.sources.has(found.key)) return this.split(true, [found])
    const source = { ...found, isSplit: true }
    await this.task.run('Classifying', async (options) => {
      const [answered] = await classify(await filledLibrary(), [source], options)
      await this.table.update([[source.key, () => answered(source)]])
    })
  }

  classifyAgain(): Promise<void> {
    return this.#reshape(this.sources, (same) => same)
  }

  split(isSplit: boolean, sources = this.sources.filter(({ objects }) => objects.length > 0)): Promise<void> {
    return this.#reshape(sources, (source) => withSplit(source, isSplit))
  }

  async redraw(row: Row, shape: Outline, corrections: SegmentOptions): Promise<void> {
    const change = { shape: pack(shape), corrections, doubt: undefined }
    await this.#reshape([this.sourceOf(row)], (old) => ({ ...withRow(old, row, change), version: old.version + 1 }))
  }

  /** `change` gets the row as it is stored, which another tab may have changed. */
  async change(row: Row, change: (stored: Row) => Partial<Row>): Promise<void> {
    const { key } = this.sourceOf(row)
    await this.table.update([[key, (source) => source && withRow(source, row, change(rowIn(source, row)!))]])
  }

  async remove(row: Row): Promise<void> {
    const before = this.sourceOf(row)
    const removed = (source: Source | undefined) => {
      const rest = source && withRow(source, row, { isRemoved: true })
      return rest && rowsOf(rest).length > 0 ? rest : undefined
    }
    await this.table.update([[row.key, removed]])
    const undo = () => this.table.update([[row.key, (source = before) => withRow(source, row, { isRemoved: false })]])
    notices.show({ text: `Removed ${nameOf(row)}.`, action: { text: 'Undo', run: undo } })
  }

  removeFailed({ path }: FailedFile): Promise<void> {
    return this.table.update([], (old) => ({ ...old, failed: old.failed.filter((file) => file.path !== path) }))
  }

  /** Its Undo leaves a file that has been added again since as it is now. */
  async clear(): Promise<void> {
    const { sources, intake, table } = this
    const [{ rows, leftovers }, files] = [table, new Map(intake.files)]
    intake.files.clear()
    intake.known = []
    this.task.forget()
    notices.dismissAction()
    await table.update(
      sources.map(({ key }): SourceChange => [key, () => undefined]),
      () => NO_LEFTOVERS,
    )
    const undo = () => {
      for (const [key, file] of files) intake.files.set(key, file)
      return table.update(
        sources.map((source): SourceChange => [source.key, (since) => since ?? source]),
        (since) => ({
          failed: [
            ...without(
              leftovers.failed,
              ({ path }) => path,
              since.failed.map(({ path }) => path),
            ),
            ...since.failed,
          ],
          skipped: [...new Set([...leftovers.skipped, ...since.skipped])],
          reasons: new Map([...(leftovers.reasons ?? []), ...(since.reasons ?? [])]),
          waiting: [...new Set([...leftovers.waiting, ...since.waiting])],
        }),
      )
    }
    notices.show({ text: `Cleared ${count(rows.length, 'row')}.`, action: { text: 'Undo', run: undo } })
  }

  sourceOf({ key }: Row): Source {
    const source = this.table.sources.get(key)
    if (!source) throw new Error('That row is no longer in the Batch table.')
    return source
  }

  /** Changes which outlines the sources show, and classifies those. If it is cancelled, nothing changes. */
  async #reshape(chosen: Source[], reshape: (source: Source) => Source): Promise<void> {
    await this.task.run('Classifying', async (options) => {
      const sources = chosen.flatMap(({ key }) => this.table.sources.get(key) ?? [])
      const answers = await classify(await filledLibrary(), sources.map(reshape), options)
      const passedOver = new Set<string>()
      const changes = sources.map(({ key, version }, i): SourceChange => [
        key,
        (stored) => {
          if (stored?.version === version) return answers[i](reshape(stored))
          if (stored) passedOver.add(key)
          return stored
        },
      ])
      await this.table.update(changes)
      if (passedOver.size > 0)
        throw new Error(`Another tab changed the outlines of ${count(passedOver.size, 'file')} meanwhile. Try again.`)
    })
  }
}
