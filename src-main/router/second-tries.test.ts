import type { ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen, signal } from '../../testing/backends.ts';
import { BRIEF, judged, routerFor } from '../../testing/router.ts';
import { answer, scriptedToml } from '../../testing/scripted-server.ts';
import { ANALYST } from '../screen/analyst.ts';
import { buildScoringRequest } from '../triage/triage.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { AIBackendError, BackendUnreachable } from './errors.ts';

const about = (item: string) => buildScoringRequest(BRIEF, judged(item), { signal });
const accept = (response: ServerResponse) =>
  response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(answer('accept')) } }] }));
const drop = (response: ServerResponse) => response.destroy();
const ACCEPTED = { answer: { verdict: 'accept' } };

async function setUp(serve: (chat: string, response: ServerResponse) => unknown, settings = '') {
  const chats: string[] = [];
  const url = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const chat = await text(request);
    chats.push(chat);
    return serve(chat, response);
  });
  return { chats, ...routerFor(scriptedToml({ url }, settings)) };
}

test.each([
  ['drop the connection', drop],
  ['break off its reply', (response: ServerResponse) => response.write('{', () => response.destroy())],
  ["outlast a gateway's patience", (response: ServerResponse) => response.writeHead(504).end()],
  ['refuse it by a filter', (response: ServerResponse) => response.writeHead(403).end()],
  ['quote words about loading', (response: ServerResponse) => response.writeHead(500).end('Failed to load page')],
])('an item that makes a server %s fails alone', async (_, misbehave) => {
  const { router } = await setUp((chat, response) => (chat.includes('poison') ? misbehave : accept)(response));
  await expect(router.score(about('poison'))).rejects.toThrow(AIBackendError);
  expect(await router.score(about('bread'))).toMatchObject(ACCEPTED);
});

test('an item that makes a server hang fails alone, and says what to do if it was only slow', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { router } = await setUp(
    (chat, response) => (chat.includes('poison') ? vi.advanceTimersByTime(1000) : accept(response)),
    'timeout_seconds = 1',
  );
  await expect(router.score(about('poison'))).rejects.toThrow(/failed twice on this item.*raise timeout_seconds/u);
  expect(await router.score(about('bread'))).toMatchObject(ACCEPTED);
});

test('a side question that is lost does not stop the sorting', async () => {
  const { router } = await setUp((chat, response) => (chat.includes('poison') ? drop : accept)(response));
  await expect(router.ask({ analyzer: ANALYST, parts: about('poison').parts, signal })).rejects.toThrow(AIBackendError);
  expect(await router.score(about('bread'))).toMatchObject(ACCEPTED);
});

test('a connection that drops once costs no item', async () => {
  const faults = [drop];
  const { router } = await setUp((_, response) => (faults.pop() ?? accept)(response));
  expect(await router.score(about('bread'))).toMatchObject(ACCEPTED);
});

test('a server that loses everything is down, and is tested once for all the items in flight', async () => {
  const held: ServerResponse[] = [];
  const { router, chats } = await setUp((_, response) => held.push(response) >= 3 && held.map(drop), 'concurrency = 3');
  const errors = await Promise.all(['a', 'b', 'c'].map((item) => router.score(about(item)).catch((error) => error)));
  expect(errors).toEqual(Array(3).fill(expect.any(BackendUnreachable)));
  expect(chats).toHaveLength(4);
});

test('an item that takes others down with it fails alone', async () => {
  const held: ServerResponse[] = [];
  const { router } = await setUp((chat, response) => {
    if (held.length < 3) return held.push(response) === 3 && held.map(drop);
    return (chat.includes('poison') ? drop : accept)(response);
  }, 'concurrency = 3');
  const outcomes = await Promise.all(
    ['a', 'poison', 'b'].map((item) => router.score(about(item)).catch((error) => error)),
  );
  expect(outcomes).toMatchObject([ACCEPTED, expect.any(AIBackendError), ACCEPTED]);
});

test('an item that brings the server down waits the first time, and fails the second', async () => {
  let down = false;
  const { router } = await setUp((chat, response) => {
    down ||= chat.includes('poison');
    return (down ? drop : accept)(response);
  });
  const restart = () => {
    down = false;
    router.retryNow();
  };
  await expect(router.score(about('poison'))).rejects.toThrow(BackendUnreachable);
  restart();
  await expect(router.score(about('poison'))).rejects.toThrow(AIBackendError);
  restart();
  expect(await router.score(about('bread'))).toMatchObject(ACCEPTED);
});

test('a text that stops an embedding server twice is not sent again by a later router', async () => {
  let isDown = false;
  const { router, store, chats } = await setUp((body, response) => {
    isDown ||= body.includes('poison');
    return isDown ? drop(response) : response.end(JSON.stringify({ data: [{ embedding: [1] }] }));
  });
  const restartAndEmbed = async (item: string) => {
    isDown = false;
    const { router: nextRouter } = routerFor(scriptedToml({ url: router.config.backends.get('desk').url }), store);
    return (await nextRouter.embedder({ confidential: false, signal })).embed([new UntrustedText(item)]);
  };
  await expect(restartAndEmbed('poison')).rejects.toThrow('does not answer');
  await expect(restartAndEmbed('poison')).rejects.toThrow(/cannot embed.*stopped the server/u);
  await expect(restartAndEmbed('poison')).rejects.toThrow(BackendUnreachable);
  expect(chats.filter((body) => body.includes('poison'))).toHaveLength(2);
  expect(await restartAndEmbed('bread')).toHaveLength(1);
});

test('a request beside one that stops the server is not blamed for it', async () => {
  let isDown = true;
  const { router } = await setUp(async (chat, response) => {
    isDown ||= chat.includes('poison');
    if (chat.includes('bread') && !isDown) {
      poisoned = Promise.allSettled([router.score(about('poison'))]);
      await sleep(100);
    }
    return (isDown ? drop : accept)(response);
  }, 'concurrency = 2');
  let poisoned = Promise.resolve<unknown>(null);
  await expect(router.score(about('bread'))).rejects.toThrow(BackendUnreachable);
  isDown = false;
  router.retryNow();
  expect(await router.score(about('bread'))).toMatchObject(ACCEPTED);
  expect(await poisoned).toMatchObject([{ reason: expect.any(BackendUnreachable) }]);
});

test.each([
  ['a dropped connection', drop],
  ['HTTP 503', (response: ServerResponse) => response.writeHead(503).end()],
  ['HTTP 500', (response: ServerResponse) => response.writeHead(500).end()],
  ['HTTP 400', (response: ServerResponse) => response.writeHead(400).end()],
  ['HTTP 404', (response: ServerResponse) => response.writeHead(404).end()],
  ['HTTP 413', (response: ServerResponse) => response.writeHead(413).end()],
])('the ledger counts every request after %s', async (_, fail) => {
  const failures = [fail];
  const { router, store, chats } = await setUp((_chat, response) => (failures.pop() ?? accept)(response));
  await Promise.allSettled([router.score(about('bread'))]);
  expect(store.ledger.totals()).toMatchObject([{ calls: chats.length, badAnswers: 1 }]);
});
