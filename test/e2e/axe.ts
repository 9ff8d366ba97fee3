import { AxeBuilder } from '@axe-core/playwright'
import { expect } from 'vitest'

export async function expectNoFindings(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze()
    const findings = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target }) => `${colorScheme}: ${id} at ${target}`),
    )
    expect(findings).toEqual([])
  }
}
