/**
 * Makes the README's picture from a real first run of the built app: `node e2e/screenshot.ts [FILE]`.
 * It uses the default model, or the one that WINNOW_MODEL_FILE names.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { WinnowWindow } from './winnow-window.ts';

const SORTING_MS = 60 * 60_000;

// As in `npm start`: Electron's allocator cannot hold a large model's weights.
process.env.WINNOW_NODE = process.execPath;

const path = process.argv[2] ?? join(import.meta.dirname, '../docs/images/desk.png');
const folder = mkdtempSync(join(tmpdir(), 'winnow-screenshot-'));
const window = await WinnowWindow.launch(folder);
try {
  await window.page.emulateMedia({ colorScheme: 'light' });
  await expect(window.statusBar).toContainText(/Sorting|Downloading|learner alone|Not sorting/u, {
    timeout: SORTING_MS,
  });
  await expect(window.statusBar).toContainText(/Up to date|learner alone|Not sorting/u, { timeout: SORTING_MS });
  await expect(window.statusBar, 'No language model sorted the sample').toContainText('Up to date');
  await window.press('2');
  await expect(window.verdict).toBeVisible();
  await window.page.evaluate('document.fonts.ready');
  await window.page.screenshot({ path, animations: 'disabled' });
} finally {
  await window.app.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
