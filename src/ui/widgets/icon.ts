import { html } from 'lit'

const PATHS = {
  undo: 'M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  redo: 'M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3',
  tidy: 'M4 20 15 9M13 7l4 4M18 3v3M21 6h-3M9 3v2M20 14h1',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  stop: 'M6 6h12v12H6z',
  clear: 'M6 6l12 12M18 6 6 18',
  picture: 'M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15.500 9h.01',
  camera: 'M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6',
  example: 'M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4',
  folder: 'M3 5h6l2 3h10v11H3z',
  plus: 'M12 5v14M5 12h14',
  pen: 'M4 20l1-5L16 4l4 4L9 19zM13.500 6.500l4 4',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  download: 'M12 4v11M7 11l5 5 5-5M4 20h16',
  upload: 'M12 16V5M7 9l5-5 5 5M4 20h16',
  check: 'M5 13l5 5 9-12',
  play: 'M7 4l13 8-13 8z',
}

export type IconName = keyof typeof PATHS

export const icon = (name: IconName) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`
