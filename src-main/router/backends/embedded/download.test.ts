import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { listen, signal } from '../../../../testing/backends.ts';
import { deadServer } from '../../../../testing/router.ts';
import { scratchFolder } from '../../../../testing/scratch.ts';
import { DEFAULT_MODELS, pullModel } from './default-models.ts';
import { download } from './download.ts';

const CONTENT = '0123456789';
const pinned = (url: string) => ({ url: `${url}/model.bin`, bytes: CONTENT.length, sha256: hash('sha256', CONTENT) });
const FAST_RETRIES = { signal, retryDelayMs: 1 };

beforeEach(() => void vi.stubEnv('no_proxy', '*'));
afterEach(() => void vi.unstubAllEnvs());

test('a stalled download resumes with only the rest', async () => {
  const ranges: unknown[] = [];
  const url = await listen(({ headers }, response) => {
    ranges.push(headers.range);
    if (headers.range) response.writeHead(206).end(CONTENT.slice(4));
    else response.write(CONTENT.slice(0, 4));
  });
  const folder = scratchFolder();
  const progress = new Set<number>();
  const options = { signal, onProgress: (bytes: number) => void progress.add(bytes), stallMs: 1500 };
  expect(readFileSync(await download(pinned(url), folder, options), 'utf8')).toBe(CONTENT);
  expect(ranges).toEqual([undefined, 'bytes=4-']);
  expect([...progress]).toEqual([4, 10]);
});

test.each([
  ['HTTP 503', (response) => response.writeHead(503).end()],
  ['HTTP 429', (response) => response.writeHead(429, { 'retry-after': '0.01' }).end()],
  ['a stall before the headers', () => {}],
  ['a dropped connection', (response) => response.destroy()],
])('retries after %s', async (_, fail) => {
  const failures = [fail, fail];
  const url = await listen((_request, response) => (failures.pop() ?? (() => response.end(CONTENT)))(response));
  const path = await download(pinned(url), scratchFolder(), { ...FAST_RETRIES, stallMs: 500 });
  expect(readFileSync(path, 'utf8')).toBe(CONTENT);
});

test.each([
  [503, {}, 5],
  [503, { 'retry-after': '3600' }, 1],
  [404, {}, 1],
])('a constant HTTP %i with headers %j ends the download after %i requests', async (status, headers, expectedCount) => {
  let requestCount = 0;
  const url = await listen((_, response) => ((requestCount += 1), response.writeHead(status, headers).end()));
  await expect(download(pinned(url), scratchFolder(), FAST_RETRIES)).rejects.toThrow(`HTTP ${status}`);
  expect(requestCount).toBe(expectedCount);
});

test('does not retry a host that never accepted a connection', async () => {
  const { url } = await deadServer();
  const options = { signal, retryDelayMs: 3_600_000 };
  await expect(download(pinned(url), scratchFolder(), options)).rejects.toThrow('ECONNREFUSED');
});

test('starts again where the server ignores the range', async () => {
  const url = await listen((_, response) => response.end(CONTENT));
  const path = await download(pinned(url), scratchFolder({ 'model.bin.part': '0123' }), { signal });
  expect(readFileSync(path, 'utf8')).toBe(CONTENT);
});

test.each(['9876543210', `${CONTENT}and more`])('keeps nothing of %s, which has another checksum', async (content) => {
  const url = await listen((_, response) => response.end(content));
  const folder = scratchFolder();
  await expect(download(pinned(url), folder, { signal })).rejects.toThrow('checksum');
  expect(['model.bin', 'model.bin.part'].filter((name) => existsSync(join(folder, name)))).toEqual([]);
});

test('two downloads at once fetch the file once', async () => {
  let requests = 0;
  const url = await listen((_, response) => response.end(CONTENT, () => (requests += 1)));
  const folder = scratchFolder();
  const paths = await Promise.all([1, 2].map(() => download(pinned(url), folder, { signal })));
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual([CONTENT, CONTENT]);
  expect(requests).toBe(1);
});

test('a download that breaks off says so, is not used, and is finished by the next', async () => {
  const url = await listen(({ headers }, response) => {
    const from = Number(/\d+/u.exec(headers.range ?? '')?.[0] ?? 0);
    if (mended) response.writeHead(206).end(CONTENT.slice(from));
    else response.write(CONTENT.slice(0, 4), () => response.destroy());
  });
  let mended = false;
  const folder = scratchFolder();
  await expect(download(pinned(url), folder, FAST_RETRIES)).rejects.toThrow('Check the network');
  expect(existsSync(join(folder, 'model.bin'))).toBe(false);
  mended = true;
  expect(readFileSync(await download(pinned(url), folder, { signal }), 'utf8')).toBe(CONTENT);
});

test('goes on by itself, through a redirect to another host, while each attempt adds something', async () => {
  const store = await listen(({ headers }, response) => {
    const from = Number(/\d+/u.exec(headers.range ?? '')?.[0] ?? 0);
    response.writeHead(from > 0 ? 206 : 200).end(CONTENT.slice(from, from + 4));
  });
  const hub = await listen((_, response) => response.writeHead(302, { location: `${store}/signed` }).end());
  expect(readFileSync(await download(pinned(hub), scratchFolder(), { signal }), 'utf8')).toBe(CONTENT);
});

test.each([
  [429, 'text/plain', 'Wait five minutes'],
  [200, 'text/html; charset=utf-8', 'A web page came'],
])('HTTP %i with %s says so, and keeps what has arrived', async (status, type, advice) => {
  const url = await listen((_, response) => response.writeHead(status, { 'content-type': type }).end('No.'));
  const folder = scratchFolder({ 'model.bin.part': '0123' });
  await expect(download(pinned(url), folder, FAST_RETRIES)).rejects.toThrow(advice);
  expect(readFileSync(join(folder, 'model.bin.part'), 'utf8')).toBe('0123');
});

test('goes through the proxy that the environment names', async () => {
  const blocked = await listen((_, response) => response.writeHead(403).end());
  vi.stubEnv('no_proxy', '');
  vi.stubEnv('http_proxy', 'not an address');
  await expect(download(pinned(blocked), scratchFolder(), { signal })).rejects.toThrow('HTTP_PROXY must look like');
  vi.stubEnv('http_proxy', await listen((_, response) => response.end(CONTENT)));
  expect(readFileSync(await download(pinned(blocked), scratchFolder(), { signal }), 'utf8')).toBe(CONTENT);
});

test('asks the mirror that HF_ENDPOINT names, and holds it to the checksum', async () => {
  const paths: unknown[] = [];
  const url = await listen((request, response) => (paths.push(request.url), response.end(Buffer.alloc(1 << 20))));
  const pull = () => pullModel(DEFAULT_MODELS.embedder, { modelsFolder: scratchFolder(), onDownload() {} }, signal);
  vi.stubEnv('HF_ENDPOINT', `${url}/hub/`);
  await expect(pull()).rejects.toThrow('checksum');
  expect(paths).toEqual([
    '/hub/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/tokenizer.json',
  ]);
  vi.stubEnv('HF_ENDPOINT', 'mirror');
  await expect(pull()).rejects.toThrow('HF_ENDPOINT must look like');
});
