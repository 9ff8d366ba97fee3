/** π and A of a hidden Markov model (Rabiner 1989), as logarithms. Each user brings its own B. */
export interface Hmm {
  states: number
  start: Float64Array
  /** `transitions[from * states + to]`. */
  transitions: Float64Array
}

/** Rows of counts as log probabilities, with the share `doubt` spread evenly so that nothing is impossible. */
export function logShares(counts: Float64Array, columns: number, doubt: number): Float64Array {
  const logs = new Float64Array(counts.length)
  for (let row = 0; row < counts.length; row += columns) {
    let total = 0
    for (let i = row; i < row + columns; i++) total += counts[i]
    for (let i = row; i < row + columns; i++) {
      logs[i] = Math.log(total > 0 ? ((1 - doubt) * counts[i]) / total + doubt / columns : 1 / columns)
    }
  }
  return logs
}

/** π and A by frequency counts along closed sequences of states, which may start anywhere. */
export function countHmm(cycles: readonly ArrayLike<number>[], states: number, doubt: number): Hmm {
  const visits = new Float64Array(states)
  const moves = new Float64Array(states * states)
  for (const cycle of cycles) {
    for (let t = 0; t < cycle.length; t++) {
      visits[cycle[t]]++
      moves[cycle[t] * states + cycle[(t + 1) % cycle.length]]++
    }
  }
  return { states, start: logShares(visits, states, doubt), transitions: logShares(moves, states, doubt) }
}

/** The log probability of one path. `emissions[t * states + state]` is the log probability of observation t there. */
export function logProbabilityOf(path: Uint8Array, { states, start, transitions }: Hmm, emissions: Float64Array) {
  let sum = 0
  for (let t = 0; t < path.length; t++) {
    sum += (t === 0 ? start[path[0]] : transitions[path[t - 1] * states + path[t]]) + emissions[t * states + path[t]]
  }
  return sum
}

/** The most probable path through `emissions`, laid out as above. It costs states² for each observation. */
export function viterbi({ states, start, transitions }: Hmm, emissions: Float64Array): Uint8Array {
  const best = emissions.slice()
  const cameFrom = new Uint8Array(best.length)
  for (let state = 0; state < states; state++) best[state] += start[state]
  for (let row = states; row < best.length; row += states) {
    for (let to = 0; to < states; to++) {
      let most = -Infinity
      for (let from = 0; from < states; from++) {
        const value = best[row - states + from] + transitions[from * states + to]
        if (value <= most) continue
        most = value
        cameFrom[row + to] = from
      }
      best[row + to] += most
    }
  }
  const path = new Uint8Array(best.length / states)
  const last = best.subarray(-states)
  for (let t = path.length - 1, state = last.indexOf(Math.max(...last)); t >= 0; t--) {
    path[t] = state
    state = cameFrom[t * states + state]
  }
  return path
}
