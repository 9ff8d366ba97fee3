// How good a library is. Everything here goes through the public `Matcher`.
export { bullseye, type Bullseye } from './evaluate/bullseye.ts'
export { checkLibrary, type LibraryCheck, type Mislabel } from './evaluate/check-library.ts'
export { confusionOf, type Confusion, type ConfusionCell } from './evaluate/confusion.ts'
export type { Duplicate } from './evaluate/duplicates.ts'
export { leaveOneOut, type LeaveOneOut } from './evaluate/leave-one-out.ts'
export type { EvaluateOptions } from './evaluate/survey.ts'
