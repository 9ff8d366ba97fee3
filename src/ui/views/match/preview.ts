export { Preview } from '../../widgets/preview.ts'
