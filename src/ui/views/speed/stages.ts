/** What each stage of a race does, in words for someone who has not read the manual. */
export const STAGES: Record<string, string> = {
  sieve: 'A glance at every shape of the library, to keep the likeliest',
  screen: 'A rough vote on every shape of the library, to keep the likeliest',
  curvature: 'Measuring how sharply the outline bends at each point',
  vote: 'The shape’s points vote on how well each of those fits',
  align: 'Pairing the points of the two outlines, in order',
  script: 'The rest, always on the CPU: describing the shape, ranking the matches and posing them',
}
