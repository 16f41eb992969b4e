import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../testing/backends.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { fingerprint } from './fingerprint.ts';
import { probe, usesDefaultModel } from './model-choice.ts';
import { handOver, step } from './processes.ts';
import { makeOnce } from './runtime-cache.ts';

describe('the runtime cache', () => {
  test('makes a thing once', async () => {
    const path = join(scratchFolder(), 'model');
    const make = vi.fn(async () => writeFileSync(path, 'whole'));
    await makeOnce(path, make);
    await makeOnce(path, make);
    expect(make).toHaveBeenCalledOnce();
  });

  test('remakes what a killed run left', async () => {
    const { pid } = spawnSync(process.execPath, ['--version']);
    const path = join(scratchFolder({ model: 'half', 'model.unfinished': String(pid) }), 'model');
    await makeOnce(path, async () => writeFileSync(path, 'whole', { flag: 'wx' }));
    expect(readFileSync(path, 'utf8')).toBe('whole');
  });

  test('waits for a run that is still working', async () => {
    const path = join(scratchFolder({ model: 'half', 'model.unfinished': String(process.ppid) }), 'model');
    const make = vi.fn();
    const waiting = makeOnce(path, make);
    rmSync(`${path}.unfinished`);
    await waiting;
    expect(make).not.toHaveBeenCalled();
  });

  test('keeps nothing of a failure', async () => {
    const path = join(scratchFolder(), 'model');
    const making = makeOnce(path, async () => {
      writeFileSync(path, 'half');
      throw new Error('refused');
    });
    await expect(making).rejects.toThrow('refused');
    expect(existsSync(path)).toBe(false);
  });
});

test('a fingerprint follows the source and ignores tests', () => {
  const folder = scratchFolder({ 'deep/a.ts': 'one' });
  const before = fingerprint([folder]);
  writeFileSync(join(folder, 'deep/a.test.ts'), 'test');
  expect(fingerprint([folder])).toBe(before);
  writeFileSync(join(folder, 'deep/a.ts'), 'other');
  expect(fingerprint([folder])).not.toBe(before);
});

test('an exit code passes through, and a failed step shows its output', async () => {
  expect(await handOver(process.execPath, ['--eval', 'process.exit(2)'])).toBe(2);
  await expect(step(process.execPath, ['--eval', 'console.error(6 * 7); process.exit(1)'])).rejects.toThrow(/\n42/u);
});

describe('preparing a model', () => {
  const uses = (line, config = '', env = {}) =>
    usesDefaultModel(['--config', 'own.toml', ...line.split(' ')], scratchFolder({ 'own.toml': config }), env);
  const routedTo = (backend) => `[routes.triage]\nbackend = "own"\n[plugins.llm_backend.own]\n${backend}`;

  test.each(['triage pile', 'try hello', '--data-dir usage triage pile'])('is needed for %s', async (line) => {
    expect(await uses(line)).toBe(true);
  });

  test.each(['read triage', 'usage', 'cache clear', 'triage -h', 'triage pile --no-model', 'try hello --dry-run'])(
    'is not needed for %s',
    async (line) => expect(await uses(line)).toBe(false),
  );

  test("gives way to the owner's choice", async () => {
    expect(await uses('triage pile', '', { WINNOW_MODEL_FILE: 'own.gguf' })).toBe(false);
    expect(await uses('triage pile', routedTo('plugin = "ollama"\nurl = "localhost"\nmodel = "m"'))).toBe(false);
    expect(await uses('triage pile', routedTo('plugin = "embedded"\nmodel_file = "own.gguf"'))).toBe(false);
    expect(await uses('triage pile', routedTo('plugin = "embedded"\nmodel = "Qwen3-4B"'))).toBe(false);
    expect(await uses('triage pile', routedTo('plugin = "embedded"'))).toBe(true);
  });

  test('probes the mirror in HF_ENDPOINT, through the proxy in http_proxy', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const url = 'https://huggingface.co/model.gguf';
    vi.stubEnv('HF_ENDPOINT', await listen((_, response) => response.writeHead(403).end()));
    vi.stubEnv('no_proxy', '*');
    expect(await probe(url)).toBe('refused');
    vi.stubEnv('no_proxy', '');
    vi.stubEnv('http_proxy', await listen((_, response) => response.writeHead(206).end('G')));
    expect(await probe(url)).toBe('served');
  });

  test.each([
    [206, 'served'],
    [403, 'refused'],
    [503, 'unreachable'],
  ])('takes a hub that answers %i as %s', async (status, answer) => {
    await using hub = createServer((_, response) => response.writeHead(status).end()).listen(0, '127.0.0.1');
    await once(hub, 'listening');
    expect(await probe(`http://127.0.0.1:${hub.address().port}/model.gguf`)).toBe(answer);
  });
});
