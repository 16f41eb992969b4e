import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { appWith } from '../../testing/app.ts';
import { BRIEF, serverFor, signal } from '../../testing/router.ts';
import { answer, backendToml } from '../../testing/scripted-server.ts';
import { importInputs } from './import.ts';
import { createProject } from './projects.ts';
import { Sorter } from './sorter.ts';

const WAIT_OPTIONS = { timeout: 50_000, interval: 50 };

/** Holds back the sorter's retry timers, which `fireRetryTimers` then runs. */
async function setUp(records) {
  const backend = { isDown: true };
  const app = await appWith(records, () => (backend.isDown ? 404 : answer('accept')));
  const retries = [];
  const realSetTimeout = setTimeout;
  const spy = vi.spyOn(globalThis, 'setTimeout').mockImplementation((callback, delayMs, ...args) => {
    if (callback.name !== 'retry') return realSetTimeout(callback, delayMs, ...args);
    const timer = realSetTimeout(() => {}, 3_600_000);
    retries.push(() => timer.close() && callback());
    return timer;
  });
  const sorter = new Sorter(app.winnow);
  onTestFinished(async () => {
    spy.mockRestore();
    await sorter.close();
  });
  const waitForRetries = (count) => vi.waitFor(() => expect(retries).toHaveLength(count), WAIT_OPTIONS);
  const fireRetryTimers = () => {
    app.winnow.router.retryNow();
    for (const retry of retries.splice(0)) retry();
  };
  const waitForItem = (text) =>
    vi.waitFor(() => expect(app.server.chats.map(({ item }) => item)).toContain(text), WAIT_OPTIONS);
  const restartBackend = () => {
    backend.isDown = false;
    app.server.chats.length = 0;
  };
  return { ...app, sorter, waitForRetries, fireRetryTimers, waitForItem, restartBackend };
}

test.each(['its retry timer', 'Resume'])('every project that met an outage continues after %s', async (trigger) => {
  const context = await setUp([{ text: 'Invoice for timber' }]);
  const { winnow, folder, projectId, sorter } = context;
  const { id: secondId } = createProject(winnow, { name: 'second', ...BRIEF });
  writeFileSync(join(folder, 'second.txt'), 'Invoice for nails');
  await importInputs(winnow, secondId, [{ path: join(folder, 'second.txt') }], { signal });
  for (const id of [projectId, secondId]) winnow.events.emit('work', id);
  await context.waitForRetries(2);

  context.restartBackend();
  if (trigger === 'Resume') sorter.resume();
  else context.fireRetryTimers();
  await context.waitForItem('Invoice for timber');
  await context.waitForItem('Invoice for nails');
});

test('a confidential item behind a stopped local backend is retried, though a hosted fallback works', async () => {
  const context = await setUp([{ text: 'Invoice for salaries', confidential: true }, { text: 'Invoice for timber' }]);
  const { winnow, server, projectId } = context;
  const hosted = await serverFor();
  const routes = '[routes.triage]\nbackend = "desk"\nfallback = "gateway"\n[routes.embedder]\nbackend = "desk"';
  writeFileSync(
    winnow.configFile,
    backendToml('desk', server) + backendToml('gateway', hosted, 'locality = "hosted"') + routes,
  );
  winnow.loadConfig();
  winnow.events.emit('work', projectId);
  await context.waitForRetries(1);

  context.restartBackend();
  context.fireRetryTimers();
  await context.waitForItem('Invoice for salaries');
  expect(new Set(hosted.chats.map(({ item }) => item))).toEqual(new Set(['Invoice for timber']));
});
