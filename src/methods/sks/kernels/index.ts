export { curvature } from './curvature'
export { screen } from './screen'
export { sksVote } from './sks-vote'
