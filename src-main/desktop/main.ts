import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { app, dialog, session } from 'electron';
import { prepareDataFolder } from '../app/data-folder.ts';
import { keepFresh } from '../app/refresher.ts';
import { Sorter } from '../app/sorter.ts';
import { Winnow } from '../app/winnow.ts';
import { safeMessage, UsageError } from '../domain/errors.ts';
import { DEFAULT_DATA_FOLDER } from '../platform/folders.ts';
import { utilityChildren } from './children.ts';
import { offerSample } from './first-run.ts';
import { createHandlers } from './handlers/index.ts';
import { confinePages, confineSession } from './hardening.ts';
import { Imports } from './imports.ts';
import { changeAnnouncer, serveChannels } from './ipc.ts';
import { Jobs } from './jobs.ts';
import { spareBattery } from './power.ts';
import { registerScheme, serveRenderer } from './protocol.ts';
import { bringForward, createWindow } from './window.ts';

/** A path from the built entry, out/main/desktop.js. */
function beside(path: string): string {
  return join(import.meta.dirname, path);
}

/** Not strict, since Chromium's own switches are on the same command line. */
function pathFlag(name: string): string | undefined {
  const value = parseArgs({ args: process.argv.slice(1), options: { [name]: { type: 'string' } }, strict: false })
    .values[name];
  if (typeof value === 'boolean') throw new UsageError(`--${name} needs a path after it.`);
  return value;
}

async function open(dataFolder: string, configFile: string | undefined): Promise<void> {
  confineSession(session.defaultSession);
  serveRenderer(beside('../renderer'));
  const winnow = new Winnow({ configFile, dataFolder, startChild: utilityChildren(beside('child.js')) });
  const window = createWindow(beside('../preload/bridge.cjs'));
  const sorter = new Sorter(winnow).on('update', changeAnnouncer(window.webContents));
  const imports = new Imports(winnow);
  const lifetime = new AbortController();
  const jobs = new Jobs(lifetime.signal, () => winnow.events.emit('changed'));
  const handlers = createHandlers({ winnow, sorter, imports, jobs, window, signal: lifetime.signal });
  serveChannels(window.webContents, handlers, winnow);
  spareBattery(sorter);
  let refreshing: Promise<void> | undefined;
  window.webContents.once('did-finish-load', () => {
    refreshing = keepFresh(winnow, lifetime.signal);
  });

  app.on('second-instance', () => window.isDestroyed() || bringForward(window));
  app.once('will-quit', (event) => {
    event.preventDefault();
    lifetime.abort();
    // The page keeps its drafts in localStorage, which app.exit() would not flush.
    session.defaultSession.flushStorageData();
    imports.stop();
    void Promise.allSettled([sorter.close(), refreshing])
      .then(() => winnow.close())
      .finally(() => app.exit());
  });
  await offerSample(winnow, imports, beside('../../resources/sample')).catch((error: unknown) =>
    winnow.events.emit('notice', `The sample pile could not be opened. ${safeMessage(error)}`),
  );
}

async function launch(): Promise<void> {
  const dataFolder = resolve(pathFlag('data-dir') ?? DEFAULT_DATA_FOLDER);
  prepareDataFolder(dataFolder);
  const profile = join(dataFolder, 'chromium');
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  // The lock lives in the profile, so there is one window for each data folder.
  app.setPath('userData', profile);
  if (!app.requestSingleInstanceLock()) return app.quit();
  registerScheme();
  confinePages();
  await app.whenReady();
  await open(dataFolder, pathFlag('config'));
}

launch().catch((error: unknown) => {
  dialog.showErrorBox(
    'Winnow cannot start',
    `${safeMessage(error)}\n\nCheck the data folder, or choose another with --data-dir.`,
  );
  app.exit(1);
});
