export { denseVote } from './dense-vote'
export { lookup } from './lookup'
export { poseVote } from './pose-vote'
