import type { Query, Ranking } from '../library/method.ts'

/** A query that matched nothing well as a whole. */
export interface Doubt extends Query {
  ranking: Ranking
  /** The slots that came nearest. */
  likeliest: number[]
}

const SURE = 0.9

export const isSure = ({ known, confidence }: Omit<Ranking, 'hits'>): boolean => known && confidence >= SURE
