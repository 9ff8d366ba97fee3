import { html, render, type TemplateResult } from 'lit'

interface Dialog {
  title: string
  body: TemplateResult
  /** The text of the button that goes ahead. */
  action: string
  isDangerous?: boolean
}

/** Resolves with the dialog's form, or null if the user backs out. */
export function showDialog({ title, body, action, isDangerous }: Dialog): Promise<HTMLFormElement | null> {
  const dialog = document.body.appendChild(document.createElement('dialog'))
  dialog.ariaLabel = title
  render(
    html`<form method="dialog">
      <h2>${title}</h2>
      ${body}
      <div class="row end">
        <button type="button" @click=${() => dialog.close()}>Cancel</button>
        <button class=${isDangerous ? 'danger' : 'primary'} value="yes">${action}</button>
      </div>
    </form>`,
    dialog,
  )
  dialog.showModal()
  dialog.querySelector('input')?.select()
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => {
      dialog.remove()
      resolve(dialog.returnValue ? dialog.querySelector('form') : null)
    }),
  )
}

interface Question extends Omit<Dialog, 'body'> {
  field: string
  value?: string
  suggestions?: string[]
  above?: TemplateResult
  below?: TemplateResult
}

/** Asks for one line of text. */
export async function ask({
  field,
  value = '',
  suggestions = [],
  above,
  below,
  ...dialog
}: Question): Promise<string | null> {
  const body = html`${above}
    <label class="stacked">
      ${field}
      <input name="answer" required pattern=".*\\S.*" autocomplete="off" list="suggestions" .value=${value} />
    </label>
    <datalist id="suggestions">${suggestions.map((text) => html`<option value=${text}></option>`)}</datalist>
    ${below}`
  const form = await showDialog({ ...dialog, body })
  return form && form.querySelector('input')!.value.trim()
}
