import './styles/theme.css'
import './styles/controls.css'
import './styles/layout.css'
import './shell/app-shell.ts'
import { shelf } from './state/libraries/shelf.ts'
import { resumeWorkspace } from './state/resume.ts'

resumeWorkspace()
await shelf.start()
// After the library has arrived, so that storing the page for offline use never delays the first answer.
if (import.meta.env.PROD) navigator.serviceWorker?.register('service-worker.js').catch(console.warn)
