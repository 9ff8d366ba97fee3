export { selectBest as select } from './select'
