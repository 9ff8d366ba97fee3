/** For after a removal: if the control that had the focus has gone or is disabled, `next` takes it. */
export async function refocus(next: () => HTMLElement | null | undefined): Promise<void> {
  // A long list lays itself out a frame after it is rendered.
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame)
  if (document.activeElement?.matches('body, :disabled')) next()?.focus({ preventScroll: true })
}
