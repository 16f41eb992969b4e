import type { lookup } from 'node:dns';
import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { listen } from '../../testing/backends.ts';
import { BRIEF, deadServer, judged, routerFor, serverFor, signal } from '../../testing/router.ts';
import { answer, backendToml } from '../../testing/scripted-server.ts';
import { buildScoringRequest } from '../triage/triage.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import type { BackendPlugin } from './backend.ts';
import { BackendUnreachable, ConfidentialRefused } from './errors.ts';
import { lanFetch, lookupWithin, requireLiteralWithin } from './lan-fetch.ts';
import { isWithin } from './privacy.ts';

const TABLE = [
  { row: 'local', locality: 'locality = "local"', listed: false, allowed: true },
  { row: 'lan, named', locality: 'locality = "lan"', listed: true, allowed: true },
  { row: 'lan, not named', locality: 'locality = "lan"', listed: false, allowed: false },
  { row: 'hosted, even if named', locality: 'locality = "hosted"', listed: true, allowed: false },
  { row: 'unset, even if named', locality: '', listed: true, allowed: false },
  { row: 'unknown, even if named', locality: 'locality = "attic"', listed: true, allowed: false },
];
const question = (confidential: boolean) => buildScoringRequest(BRIEF, judged('payroll', confidential), { signal });

describe.each(TABLE)('locality $row', ({ locality, listed, allowed }) => {
  describe.each([false, true])('confidential: %s', (confidential) => {
    const sent = allowed || !confidential;
    async function setUp(routes: string) {
      const server = await serverFor();
      const toml = `[router]\nlan_allowlist = [${listed ? '"it"' : ''}]\n${backendToml('it', server, locality)}${routes}`;
      return { server, ...routerFor(toml) };
    }
    const outcome = (work: Promise<unknown>) => work.then(() => 'sent').catch((error: Error) => error.name);

    it('as first choice', async () => {
      const { router, server } = await setUp('[routes.triage]\nbackend = "it"');
      expect(await outcome(router.score(question(confidential)))).toBe(sent ? 'sent' : 'ConfidentialRefused');
      expect(server.chats).toHaveLength(+sent);
    });

    it('as fallback', async () => {
      const { router, server } = await setUp(
        `${backendToml('down', await deadServer())}[routes.triage]\nbackend = "down"\nfallback = ["it"]`,
      );
      expect(await outcome(router.score(question(confidential)))).toBe(sent ? 'sent' : 'ConfidentialRefused');
      expect(server.chats).toHaveLength(+sent);
    });

    it('as escalation', async () => {
      const timid = await serverFor(() => answer('accept', 0.1));
      const { router, server } = await setUp(
        `${backendToml('timid', timid)}[routes.triage]\nbackend = "timid"\nescalate = "it"\nmin_confidence = 0.6`,
      );
      expect(await router.score(question(confidential))).toMatchObject({
        backend: sent ? 'it' : 'timid',
        underConfident: !sent,
      });
      expect(server.chats).toHaveLength(+sent);
    });

    it('as embedder', async () => {
      const { router, server } = await setUp('[routes.embedder]\nbackend = "it"');
      expect(await outcome(router.embedder({ confidential, signal }))).toBe(sent ? 'sent' : 'ConfidentialRefused');
      // The label is read again as each text is sent.
      const embedder = await router.embedder({ confidential: false, signal });
      expect(await outcome(embedder.embed([new UntrustedText('payroll', confidential)]))).toBe(
        sent ? 'sent' : 'ConfidentialRefused',
      );
      expect(server.embedded.includes('payroll')).toBe(sent);
    });
  });
});

it('treats a request as confidential if any part is', async () => {
  const { router } = routerFor(`${backendToml('it', await serverFor(), '')}[routes.triage]\nbackend = "it"`);
  const item = { ...judged('hello'), source: new UntrustedText('layoffs.csv', true) };
  await expect(router.score(buildScoringRequest(BRIEF, item, { signal }))).rejects.toThrow(ConfidentialRefused);
});

it('never lets confidential text reach a disallowed backend, whatever the route and its faults', async () => {
  const backend = fc.record({
    locality: fc.constantFrom('local', 'lan', 'hosted', 'attic', ''),
    listed: fc.boolean(),
    behaviour: fc.constantFrom('good', 'bad', 'timid', 'down'),
  });
  const index = fc.nat(3);
  await fc.assert(
    fc.asyncProperty(
      fc.tuple(backend, backend, backend, backend),
      index,
      fc.array(index),
      index,
      async (backends, first, fallback, escalate) => {
        const reached = new Set<number>();
        const plugin = {
          modelName: () => 'scripted',
          create: ({ name }) => ({
            close() {},
            async openLanguageModel() {
              reached.add(Number(name));
              const { behaviour } = backends[Number(name)]!;
              if (behaviour === 'down') throw new BackendUnreachable('Down.');
              const text =
                behaviour === 'bad' ? '?' : JSON.stringify(answer('accept', behaviour === 'timid' ? 0.1 : 0.9));
              return {
                identity: name,
                contextTokens: 4096,
                controlTokens: [],
                chat: async () => ({ text, tokensIn: 1, tokensOut: 1 }),
              };
            },
          }),
        } as BackendPlugin;
        const toml = [
          `[router]\nlan_allowlist = ${JSON.stringify(backends.flatMap(({ listed }, at) => (listed ? [`${at}`] : [])))}`,
          ...backends.map(({ locality }, at) =>
            backendToml(`${at}`, { url: 'http://127.0.0.1' }, locality && `locality = "${locality}"`),
          ),
          `[routes.triage]\nbackend = "${first}"\nfallback = ${JSON.stringify(fallback.map(String))}\nescalate = "${escalate}"\nmin_confidence = 0.5`,
        ].join('\n');
        await routerFor(toml, undefined, new Map([['openai', plugin]]))
          .router.score(question(true))
          .catch(() => {});
        const cleared = backends.map(({ locality, listed }) => locality === 'local' || (locality === 'lan' && listed));
        expect([...reached].filter((at) => !cleared[at])).toEqual([]);
        expect(reached.has(first)).toBe(cleared[first]);
      },
    ),
  );
});

// These ask the guards about addresses. Nothing but loopback is ever dialled.
describe('LAN-only dialling', () => {
  it.each([
    ['127.0.0.1', true, true],
    ['::1', true, true],
    ['::ffff:127.0.0.1', true, true],
    ['10.1.2.3', false, true],
    ['172.31.0.1', false, true],
    ['192.168.1.9', false, true],
    ['100.64.0.1', false, true],
    ['fd12::1', false, true],
    ['172.32.0.1', false, false],
    ['100.128.0.1', false, false],
    ['169.254.0.1', false, false],
    ['203.0.113.5', false, false],
    ['::ffff:203.0.113.5', false, false],
    ['64:ff9b::a00:1', false, false],
    ['2001:db8::1', false, false],
  ])('knows where %s is', (address, loopback, lan) => {
    expect([isWithin('loopback', address), isWithin('private', address)]).toEqual([loopback, lan]);
  });

  it.each(['http://203.0.113.5', 'http://3405803781', 'http://0xcb.0.113.5', 'http://[2001:db8::1]'])(
    'refuses %s',
    (url) => {
      expect(() => requireLiteralWithin('private', new URL(url))).toThrow(BackendUnreachable);
    },
  );

  it('hands the socket only the addresses that are within reach', () => {
    const found = [
      { address: '203.0.113.5', family: 4 },
      { address: '10.0.0.2', family: 4 },
    ];
    const resolve = ((_host: string, _options: object, done: (...result: unknown[]) => void) =>
      done(null, found)) as unknown as typeof lookup;
    const done = vi.fn();
    lookupWithin('private', resolve)('desk.example', { all: true }, done);
    lookupWithin('loopback', resolve)('desk.example', { all: true }, done);
    expect(done.mock.calls).toEqual([
      [null, [found[1]]],
      [expect.any(BackendUnreachable), ''],
    ]);
  });

  it('follows no redirect and uses no proxy', async () => {
    const elsewhere = vi.fn((_request, response) => response.end());
    const location = await listen(elsewhere);
    const url = await listen((_request, response) => response.writeHead(307, { location }).end());
    vi.stubEnv('HTTP_PROXY', location);
    await expect(
      lanFetch('loopback')(url.replace('127.0.0.1', 'localhost'), { method: 'POST', body: 'payroll' }),
    ).rejects.toThrow('redirect');
    vi.unstubAllEnvs();
    expect(elsewhere).not.toHaveBeenCalled();
  });
});
