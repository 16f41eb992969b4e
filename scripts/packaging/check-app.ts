// Runs the main job from a copy of the built Linux folder: node scripts/packaging/check-app.ts dist/linux-unpacked
// WINNOW_MODEL_FILE chooses the language model. One of over 1 GB shows that it is not bound by Electron's allocator.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, expect, type Page } from '@playwright/test';
import Database from 'better-sqlite3';
import type { Bridge } from '../../src-preload/contract.ts';
import { buildPdf, line } from '../../testing/pdf.ts';
import { convertModel } from '../converted-models.ts';
import { hasDisplay, IS_ROOT, onScreen } from '../electron.ts';
import { handOver, say } from '../processes.ts';
import { remove } from '../runtime-cache.ts';
import { config } from './builder-config.ts';

const SENTENCE = 'The rear brake of my bicycle needs a new cable.';
const PATIENCE = { timeout: 120_000, intervals: [1000] };

/** The fuses shut out Playwright's Electron launcher, which leaves Chromium's own debugging port. */
async function pageOf(app: ChildProcess): Promise<Page> {
  for await (const output of createInterface(app.stderr as NodeJS.ReadableStream)) {
    const address = /^DevTools listening on (\S+)/u.exec(output)?.[1];
    if (!address) continue;
    const [context] = (await chromium.connectOverCDP(address)).contexts();
    if (context) return context.pages()[0] ?? context.waitForEvent('page');
  }
  throw new Error('The app ended before it opened a window.');
}

async function importFile(page: Page, path: string): Promise<void> {
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement('input'), { type: 'file' })),
  );
  const session = await page.context().newCDPSession(page);
  const { result } = await session.send('Runtime.evaluate', { expression: 'document.body.lastElementChild' });
  await session.send('DOM.setFileInputFiles', { files: [path], objectId: result.objectId });
  await input.evaluate(async ({ files }) => {
    const { winnow } = globalThis as unknown as { winnow: Bridge };
    const offer = await winnow.offerDropped(1, [...(files ?? [])]);
    if (!offer) throw new Error('The file was not offered for import.');
    await winnow.importOffer({ projectId: 1, token: offer.token, columns: [null], since: null, confidential: false });
  });
}

async function exercise(page: Page, scratch: string): Promise<void> {
  await expect(page.getByText('Sample inbox').first()).toBeVisible(PATIENCE);
  const database = new Database(join(scratch, 'data', 'winnow.db'), { readonly: true });
  async function waitForRows(what: string, rows: string): Promise<void> {
    const count = (): number => database.prepare(`SELECT count(*) FROM ${rows}`).pluck().get() as number;
    try {
      await expect.poll(count, PATIENCE).toBeGreaterThan(0);
    } catch {
      throw new Error(`${what}: none. The window says:\n${await page.locator('body').innerText()}`);
    }
    say(`${what}: ${count()}`);
  }
  await waitForRows('Sample items screened', 'items WHERE screened_with IS NOT NULL');
  await waitForRows('Embeddings', 'embeddings');
  await waitForRows('Verdicts of the language model', 'verdicts');

  const pdf = join(scratch, 'letter.pdf');
  writeFileSync(pdf, buildPdf([line(SENTENCE)]));
  await importFile(page, pdf);
  await waitForRows('Items read from the PDF', `records WHERE instr(text, '${SENTENCE}')`);
}

async function check(folder: string): Promise<void> {
  const model = process.env.WINNOW_MODEL_FILE ?? (await convertModel('SmolLM2-135M'));
  const env = { ...process.env, WINNOW_MODEL_FILE: model, WINNOW_THREADS: '1' };
  const scratch = mkdtempSync(join(tmpdir(), 'winnow-package-'));
  try {
    cpSync(folder, join(scratch, 'app'), { recursive: true });
    const flags = ['--data-dir', 'data', '--remote-debugging-port=0', ...(IS_ROOT ? ['--no-sandbox'] : [])];
    const app = spawn(join(scratch, 'app', `${config.linux?.executableName}`), flags, {
      cwd: scratch,
      env: { ...env, XDG_CONFIG_HOME: scratch },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const ended = once(app, 'exit');
    try {
      await exercise(await pageOf(app), scratch);
    } finally {
      app.kill();
      await ended;
    }
  } finally {
    remove(scratch);
  }
}

const folder = resolve(process.argv[2] ?? 'dist/linux-unpacked');
if (hasDisplay()) {
  await check(folder);
} else {
  const [command, ...args] = await onScreen([process.execPath, import.meta.filename, folder]);
  process.exitCode = await handOver(command, args);
}
