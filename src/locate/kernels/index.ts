export { lookup } from './lookup'
export { poseVote } from './pose-vote'
