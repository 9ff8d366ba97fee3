/** What each stage of a race does, in words for someone who has not read the manual. */
export const STAGES: Record<string, string> = {
  sieve: 'A glance at every shape of the library, to keep the likeliest',
  screen: 'A rough vote on every shape of the library, to keep the likeliest',
  curvature: 'Measuring how sharply the outline bends at each point',
  edges: 'Finding the picture’s edges, at every level of detail',
  vote: 'Points of the outline vote for the shapes and poses that fit them',
  align: 'Pairing the points of the two outlines, in order',
  script: 'The rest, always on the CPU: describing what is looked at, and checking, ranking and posing the matches',
}
