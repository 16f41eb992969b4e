import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test as base } from '@playwright/test';
import { answer, scriptedServer, scriptedToml, type Script } from '../testing/scripted-server.ts';
import { mockOllama } from './mock-ollama.ts';
import { WinnowWindow } from './winnow-window.ts';

export { expect } from '@playwright/test';

export const CRITERIA = 'Accept fruit. Reject tools.';

export const PILE = [
  { title: 'Apples', text: 'A crate of fruit from the orchard.' },
  { title: 'Pears', text: 'Ripe fruit, picked today.' },
  { title: 'Plums', text: 'Stone fruit for jam.' },
  { title: 'Hammer', text: 'A tool for nails.' },
  { title: 'Saw', text: 'A tool for planks.' },
  { title: 'Tomatoes', text: 'Opinions differ.' },
];

export const byKeyword: Script = ({ item }) =>
  answer(/fruit/u.test(item) ? 'accept' : /tool/u.test(item) ? 'reject' : 'unsure');

/** A scratch folder, a scripted model that the configuration there names, and the windows opened on them. */
async function createBench() {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-e2e-'));
  const windows: WinnowWindow[] = [];
  const model = { script: byKeyword };
  const server = await scriptedServer((chat) => model.script(chat));
  const ollama = await mockOllama();
  // Every window inherits this, however it is launched, so none finds an Ollama that the machine really runs.
  process.env.OLLAMA_HOST = ollama.url;
  // The mock answers 404 to a model download.
  process.env.HF_ENDPOINT = ollama.url;

  function write(name: string, content: string) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  function writePile(records: object[]) {
    return write('pile.jsonl', records.map((record) => JSON.stringify(record)).join('\n'));
  }

  async function launch({ sample = false } = {}) {
    if (!sample) write('data/sample-offered', '');
    const window = await WinnowWindow.launch(folder);
    windows.push(window);
    return window;
  }

  async function launchWith(records: object[], ...switches: string[]) {
    const window = await launch();
    await window.createProject('Market', CRITERIA, ...switches);
    await window.importFiles(writePile(records));
    return window;
  }

  async function close() {
    for (const window of windows) await window.close();
    await server.close();
    await ollama.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  const configFile = write('winnow.toml', scriptedToml(server));
  return { folder, configFile, model, server, ollama, write, writePile, launch, launchWith, close };
}

export const test = base.extend<{ bench: Awaited<ReturnType<typeof createBench>> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  bench: async ({}, provide) => {
    const bench = await createBench();
    await provide(bench);
    await bench.close();
  },
});
