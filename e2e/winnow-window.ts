import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test';

const ROOT = join(import.meta.dirname, '..');
const QUEUES = ['Waiting', 'Accept', 'Reject', 'Unsure', 'Quarantine', 'Failed'] as const;

export function launchArguments(folder: string) {
  // Chromium refuses to start its sandbox as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return [ROOT, ...asRoot, ...placeFlags(folder)];
}

export function placeFlags(folder: string) {
  return ['--config', join(folder, 'winnow.toml'), '--data-dir', join(folder, 'data')];
}

/** The built app, as its owner sees it. */
export class WinnowWindow {
  readonly app: ElectronApplication;
  readonly page: Page;

  constructor(app: ElectronApplication, page: Page) {
    this.app = app;
    this.page = page;
  }

  static async launch(folder: string) {
    const app = await _electron.launch({ args: launchArguments(folder), chromiumSandbox: true });
    const window = new WinnowWindow(app, await app.firstWindow());
    await expect(window.statusBar).toContainText('tokens in');
    return window;
  }

  /** Quits, and confirms discarding any open form. */
  async close() {
    if (!this.page.isClosed()) await this.answerDialogs('yes');
    await this.app.close();
  }

  get statusBar() {
    return this.page.getByRole('contentinfo');
  }

  get sheet() {
    return this.page.getByRole('dialog');
  }

  get rows() {
    return this.page.getByRole('region', { name: 'List' }).getByRole('option');
  }

  get item() {
    return this.page.getByRole('article');
  }

  get title() {
    return this.item.getByRole('heading', { level: 2 });
  }

  get verdict() {
    return this.page.getByRole('region', { name: 'Verdict' });
  }

  get findings() {
    return this.page.getByRole('region', { name: 'Findings' });
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(name: string) {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  queue(name: string | RegExp) {
    return this.page.getByRole('navigation', { name: 'Queues' }).getByRole('button', { name });
  }

  /** All at one moment: one after another, `Waiting: 0` would pass before an import had begun. */
  async expectCounts(counts: Partial<Record<(typeof QUEUES)[number], number>>) {
    const names = QUEUES.filter((name) => name in counts);
    await expect(this.queue(new RegExp(`^(?:${names.join('|')})`, 'u'))).toHaveText(
      names.map((name) => `${name}${counts[name]?.toLocaleString('en')}`),
    );
  }

  /** The list follows the counts a moment later. */
  async expectListed(total: number) {
    await expect(this.rows.first()).toHaveAttribute('aria-setsize', String(total));
  }

  async openQueue(name: string) {
    await this.queue(name).click();
    await expect(this.page.getByRole('listbox', { name })).toBeVisible();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async toggle(name: string) {
    await this.page.getByRole('switch', { name }).press('Space');
  }

  async choose(label: string, option: string) {
    await this.page.getByRole('button', { name: label }).click();
    const choice = this.page.locator('.popover').getByRole('option', { name: option });
    await choice.click();
    await expect(choice).toBeHidden();
  }

  async projectMenu(entry: string) {
    await this.button(/^Project:/).click();
    await this.page.getByRole('menuitem', { name: entry }).click();
  }

  async createProject(name: string, criteria: string, ...switches: string[]) {
    await this.button('New project').click();
    await this.field('Name').fill(name);
    await this.field('Criteria').fill(criteria);
    // The pilot is on at first, and a test gets one only by naming it.
    for (const label of ['Start with a pilot', ...switches]) await this.toggle(label);
    await this.button('Create').click();
    await this.expectProject(name);
  }

  /** Keys do nothing until the sheet that made it has closed. */
  async expectProject(name: string) {
    await expect(this.button(`Project: ${name}`)).toBeVisible();
    await expect(this.sheet).toBeHidden();
  }

  async answerOpenDialog(...filePaths: string[]) {
    await this.app.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: chosen });
    }, filePaths);
  }

  async chooseFiles(...filePaths: string[]) {
    await this.answerOpenDialog(...filePaths);
    await this.button('Import files').click();
  }

  async importFiles(...filePaths: string[]) {
    await this.chooseFiles(...filePaths);
    await this.button('Import').click();
  }

  async answerSaveDialog(filePath: string) {
    await this.app.evaluate(({ dialog }, chosen) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
    }, filePath);
  }

  async exportTo(filePath: string, format: string) {
    await this.answerSaveDialog(filePath);
    await this.button('Export').click();
    await this.choose('Format', format);
    await this.button('Save as…').click();
  }

  /** Saves the window in both themes, where WINNOW_PICTURES names a folder. */
  async picture(name: string) {
    const folder = process.env.WINNOW_PICTURES;
    if (!folder) return;
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.evaluate('new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))');
      // Playwright's own screenshot crops a zoomed page.
      const png = await this.app.evaluate(async ({ BrowserWindow }) =>
        (await BrowserWindow.getAllWindows()[0]?.capturePage())?.toPNG().toString('base64'),
      );
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, `${name}-${colorScheme}.png`), png ?? '', 'base64');
    }
  }

  /** A drag from the desktop, as the browser itself reports one. */
  async dropFiles(...files: string[]) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', {
        type,
        x: 600,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  /** Answers native questions from now on. Returns a way to read what has been asked. */
  async answerDialogs(answer: 'yes' | 'no') {
    const asked = await this.app.evaluateHandle(
      ({ dialog }, response) => {
        const questions: string[] = [];
        dialog.showMessageBox = async (...input: unknown[]) => {
          const { message, detail } = input.at(-1) as { message: string; detail: string };
          questions.push(`${message} ${detail}`);
          return { response, checkboxChecked: false };
        };
        return questions;
      },
      answer === 'yes' ? 1 : 0,
    );
    return () => asked.jsonValue();
  }
}
