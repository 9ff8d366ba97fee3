// How good a library is.
export { bullseye, type Bullseye } from './evaluate/bullseye.ts'
export { checkLibrary, type LibraryCheck } from './evaluate/check-library.ts'
export { confusionOf, type Confusion, type ConfusionCell } from './evaluate/confusion.ts'
export type { Duplicate } from './evaluate/duplicates.ts'
export { leaveOneOut, type LeaveOneOut } from './evaluate/leave-one-out.ts'
export type { EvaluateOptions } from './evaluate/match-members.ts'
export type { Mislabel } from './evaluate/mislabels.ts'
export { trustInWords, type Trust } from './evaluate/trust.ts'
export { withOutlineDoubt } from './library/confidence.ts'

// The methods side by side, and the experiments of the thesis's chapter 4.
export { compareMethods, type CompareOptions, type Standing } from './evaluate/compare-methods.ts'
export { DISTORTIONS, type DistortionName } from './evaluate/distortions.ts'
export {
  EXPERIMENTS,
  runExperiment,
  type ExperimentName,
  type ExperimentOptions,
  type Trial,
} from './evaluate/experiments.ts'
export { thresholdRecords, THRESHOLDS, thresholdTable, type ThresholdRow } from './evaluate/thresholds.ts'
export { METHODS, type MethodInfo, type OptionSpec } from './methods/registry.ts'
export { rangeOf, tuningOf } from './methods/tuning.ts'
