import { AxeBuilder } from '@axe-core/playwright';
import type { WinnowWindow } from './winnow-window.ts';

/** Runs axe in both themes, and lists the serious and critical violations under `name`. */
export async function findAxeViolations({ page }: WinnowWindow, name: string) {
  const faults: string[] = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // Otherwise axe opens a second page, which Electron cannot give it.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    for (const { id, impact, nodes } of violations)
      if (impact === 'serious' || impact === 'critical')
        faults.push(...nodes.map(({ html }) => `${name}, ${colorScheme}: ${id} in ${html.slice(0, 160)}`));
  }
  return faults;
}
