import { copyFileSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listen, mockServer, signal } from '../../testing/backends.ts';
import { routerFor, serverFor } from '../../testing/router.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { backendToml, scriptedToml } from '../../testing/scripted-server.ts';
import { DEFAULT_MODELS, LANGUAGE_MODELS } from './backends/embedded/default-models.ts';

const testServer = (server) => routerFor(scriptedToml(server)).router.test('desk', signal);

describe('a connection test', () => {
  test('passes while the server runs, and fails once it has stopped', async () => {
    const server = await serverFor();
    const { router } = routerFor(scriptedToml(server));
    expect((await router.test('desk', signal)).problem).toBeNull();
    await server.close();
    expect((await router.test('desk', signal)).problem).toMatch(/does not answer/u);
  });

  test('fails for a model that the server lacks', async () => {
    const server = await mockServer({ '/v1/models': { data: [{ id: 'one' }, { id: 'two' }] } });
    expect((await testServer(server)).problem).toMatch(/Load scripted there/u);
  });

  test('fails for a model that was removed from Ollama after a pass', async () => {
    const models = [{ name: 'scripted:latest' }];
    const server = await mockServer({ '/api/tags': { models }, '/api/chat': { message: { content: '{}' } } });
    const { router } = routerFor(scriptedToml(server).replace('"openai"', '"ollama"'));
    expect((await router.test('desk', signal)).problem).toBeNull();
    models.pop();
    expect((await router.test('desk', signal)).problem).toMatch(/ollama pull scripted/u);
  });

  test.each([200, 404, 501])('fails for a web server that answers HTTP %i', async (status) => {
    const url = await listen((_, response) => response.writeHead(status).end('<html>Welcome</html>'));
    expect((await testServer({ url })).problem).toMatch(/cannot read|correct the backend's model or url/u);
  });

  test('embeds with a backend that is only the embedder', async () => {
    const server = await serverFor();
    const { router } = routerFor(`${backendToml('desk', server)}[routes.embedder]\nbackend = "desk"`);
    expect((await router.test('desk', signal)).problem).toBeNull();
    expect([server.embedded.length, server.chats.length]).toEqual([1, 0]);
  });
});

describe('weightsId', () => {
  const getState = (setting) =>
    routerFor(`[plugins.llm_backend.embedded]\nplugin = "embedded"\n${setting}`).router.getState('embedded');

  test("is a built-in model's checksum, before any download", () => {
    expect(getState('')).toMatchObject({
      model: 'SmolLM3-3B',
      weightsId: DEFAULT_MODELS['language-model'].weights.sha256,
    });
    expect(getState('model = "Qwen3-4B"')).toMatchObject({
      model: 'Qwen3-4B',
      weightsId: LANGUAGE_MODELS[1].weights.sha256,
    });
  });

  test.each(['model = "other"', 'model = "Qwen3-4B"\nmodel_file = "own.gguf"'])(
    'is never guessed for %j',
    (setting) => {
      expect(() => getState(setting)).toThrow('one of SmolLM3-3B, Qwen3-4B, or a model_file');
    },
  );

  test("follows a file's content, and not its name or modification time", () => {
    const directory = scratchFolder({ 'a.gguf': Buffer.alloc(20 << 20) });
    const [path, copyPath] = [join(directory, 'a.gguf'), join(directory, 'b.gguf')];
    const getWeightsId = (file) => getState(`model_file = '${file}'`).weightsId;
    const original = getWeightsId(path);
    copyFileSync(path, copyPath);
    utimesSync(path, 1, 1);
    expect([getWeightsId(path), getWeightsId(copyPath)]).toEqual([original, original]);
    writeFileSync(path, readFileSync(path).fill(1, 18 << 20, 19 << 20));
    writeFileSync(copyPath, readFileSync(copyPath).fill(1, 9 << 20, (9 << 20) + 1));
    expect(new Set([original, getWeightsId(path), getWeightsId(copyPath)]).size).toBe(3);
    expect(getWeightsId(join(directory, 'missing.gguf'))).toBeNull();
  });

  test("is a server's digest once it has been opened", async () => {
    const server = await mockServer({ '/api/tags': { models: [{ name: 'scripted:latest', digest: 'abc' }] } });
    const { router } = routerFor(scriptedToml(server).replace('"openai"', '"ollama"'));
    expect(router.getState('desk').weightsId).toBeNull();
    expect((await router.load('desk', signal)).weightsId).toBe('abc');
  });
});
