import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mockServer, signal } from '../../../testing/backends.ts';
import { routerFor, serverFor } from '../../../testing/router.ts';
import { backendToml, scriptedToml } from '../../../testing/scripted-server.ts';
import { SUMMARY } from '../../screen/summary.ts';
import { UntrustedText } from '../../untrusted/untrusted-text.ts';
import { ConfidentialRefused } from '../errors.ts';

const SECRET = new UntrustedText('salary review', true);
const PUBLIC = new UntrustedText('opening hours');
const UNKNOWN_PATH = { error: 'Unexpected endpoint or method. (GET /props)' };
const SIGNATURES = [
  { '/api/v0/models': { data: [{ id: 'scripted', compatibility_type: 'gguf', state: 'loaded' }] } },
  { '/v1/models': { data: [{ id: 'scripted', owned_by: 'organization_owner' }] } },
  { '/props': UNKNOWN_PATH, '/api/v0/models': () => new Response('', { status: 403 }) },
];

async function startServer(routes) {
  const server = await mockServer({
    '/v1/chat/completions': { choices: [{ message: { content: '{}' } }] },
    '/v1/embeddings': ({ input }) => ({ data: input.map((_, index) => ({ index, embedding: [1] })) }),
    ...routes,
  });
  return { ...server, hasReceived: (text) => JSON.stringify(server.received).includes(text) };
}

const askAbout = (router, text) => router.ask({ analyzer: SUMMARY, parts: [{ label: 'item', text }], signal });
const embedText = async (router, text, confidential) => (await router.embedder({ confidential, signal })).embed([text]);

test.each(SIGNATURES)('LM Studio gets no confidential text, and the refusal says what to do (%#)', async (routes) => {
  const server = await startServer(routes);
  const { router } = routerFor(scriptedToml(server));
  await expect(askAbout(router, SECRET)).rejects.toThrow(/lms link disable.*lm_link_disabled = true/u);
  await expect(router.embedder({ confidential: true, signal })).rejects.toThrow(ConfidentialRefused);
  await expect(embedText(router, SECRET, false)).rejects.toThrow(ConfidentialRefused);
  expect(await router.test('desk', signal)).toMatchObject({ problem: null, confidential: { allowed: false } });
  expect(server.hasReceived('salary')).toBe(false);
});

test('a fallback takes what LM Studio is refused', async () => {
  const fallback = await serverFor();
  const { router } = routerFor(
    backendToml('studio', await startServer(SIGNATURES[0])) +
      backendToml('other', fallback) +
      '[routes.summary]\nbackend = "studio"\nfallback = "other"',
  );
  await Promise.allSettled([askAbout(router, SECRET)]);
  expect(fallback.chats.map(({ item }) => item)).toEqual(['salary review']);
});

test('LM Studio that replaces another server during an outage is detected', async () => {
  let isStudio = false;
  const server = await startServer({
    '/props': () => (isStudio ? UNKNOWN_PATH : {}),
    '/v1/chat/completions': () => new Response('', { status: 404 }),
  });
  const { router } = routerFor(scriptedToml(server));
  await expect(askAbout(router, PUBLIC)).rejects.toThrow('HTTP 404');
  isStudio = true;
  router.retryNow();
  await expect(askAbout(router, SECRET)).rejects.toThrow(ConfidentialRefused);
  expect(server.hasReceived('salary')).toBe(false);
});

test('text is withheld exactly when it is confidential, the server is LM Studio and LM Link is unconfirmed', async () => {
  const property = fc.asyncProperty(
    fc.subarray(SIGNATURES),
    fc.constantFrom('', 'lm_link_disabled = false', 'lm_link_disabled = true'),
    fc.constantFrom('local', 'lan'),
    fc.constantFrom(askAbout, embedText),
    fc.boolean(),
    async (signatures, setting, locality, send, confidential) => {
      const server = await startServer(Object.assign({}, ...signatures));
      const toml = scriptedToml(server, `locality = "${locality}"\n${setting}`);
      const { router } = routerFor(`${toml}[router]\nlan_allowlist = ["desk"]`);
      await Promise.allSettled([send(router, new UntrustedText('salary review', confidential), confidential)]);
      const isWithheld = confidential && signatures.length > 0 && !setting.endsWith('true');
      expect(server.hasReceived('salary')).toBe(!isWithheld);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
