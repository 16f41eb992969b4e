import { writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { appWith } from '../../testing/app.ts';
import { listen } from '../../testing/backends.ts';
import { startChild } from '../../testing/children.ts';
import { invoices } from '../../testing/faults.ts';
import { serverFor, signal } from '../../testing/router.ts';
import { answer, backendToml } from '../../testing/scripted-server.ts';
import { serve, type ChildProcess, type ServiceName } from '../platform/children.ts';
import type { ChatRequest } from '../router/backend.ts';
import { createService, type ScreenerService } from '../screen/screener-service.ts';
import { AgentAccess } from './agent-access.ts';
import { AgentTools } from './agent-tools.ts';
import { judgeAgain } from './projects.ts';
import { decide } from './review.ts';
import { scan } from './scan.ts';

type App = Awaited<ReturnType<typeof appWith>>;

const queues = (app: App) => app.rows().map(({ standing }) => standing.queue);
const paused = (cause: RegExp) => ({ ended: 'paused', cause: expect.stringMatching(cause) });

/** Sorts by the backend `first`, and still embeds by the scripted server. */
function sortBy({ winnow, server }: App, backends: string, route = '') {
  const routes = `[routes.embedder]\nbackend = "desk"\n[routes.triage]\nbackend = "first"\n${route}`;
  writeFileSync(winnow.configFile, `${backends}\n${backendToml('desk', server)}${routes}`);
  winnow.loadConfig();
}

function replaceChild({ winnow }: App, service: ServiceName, start: () => ChildProcess) {
  const starter = vi.spyOn(winnow, 'startChild');
  return starter.mockImplementation((wanted) => (wanted === service ? start() : startChild(wanted)));
}

/** A service in this process that can `exit` as a child would. */
function standIn(serviceFor: (exit: () => void) => object): ChildProcess {
  const { port1, port2 } = new MessageChannel();
  const portOf = (port: typeof port1) => ({
    post: (message: unknown) => port.postMessage(message),
    onMessage: (listener: (message: unknown) => void) => void port.on('message', listener),
  });
  serve(portOf(port2), Promise.resolve(serviceFor(() => port2.close())));
  return { ...portOf(port1), onExit: (listener) => void port1.on('close', listener), kill: () => port1.close() };
}

function killOnStart(app: App, service: ServiceName) {
  return replaceChild(app, service, () => {
    const child = startChild(service);
    child.kill();
    return child;
  });
}

describe('a server', () => {
  const MEGABYTE = Buffer.alloc(1 << 20, ' ');
  const flood = (response: ServerResponse) => response.on('drain', () => response.write(MEGABYTE)).write(MEGABYTE);
  const drip = (response: ServerResponse) => {
    const timer = setInterval(() => response.write(' '), 20);
    response.on('close', () => clearInterval(timer));
  };

  it.each([
    ['hangs', () => {}, 1, /did not finish.*raise timeout_seconds/u],
    ['drips', drip, 1, /did not finish.*raise timeout_seconds/u],
    ['answers without end', flood, 60, /without end\. Restart it/u],
    ['drops the connection', (response: ServerResponse) => response.destroy(), 60, /does not answer.*Start it/u],
    ['returns 500 for everything', (response: ServerResponse) => response.writeHead(500).end(), 60, /restart it.*500/u],
  ])('that %s pauses the run, which resumes with nothing lost', async (_, misbehave, seconds, advice) => {
    const app = await appWith(invoices(3));
    await decide(app.winnow, app.projectId, app.ids.slice(0, 1), 'reject');
    const url = await listen(({ method }, response) =>
      method === 'POST' ? misbehave(response) : response.writeHead(404).end(),
    );
    sortBy(app, backendToml('first', { url }, `timeout_seconds = ${seconds}`));
    expect(await app.run({ only: app.ids })).toEqual(paused(advice));
    expect(queues(app)).toEqual(['reject', 'waiting', 'waiting']);

    sortBy(app, backendToml('first', app.server));
    await app.run({ only: app.ids });
    expect(queues(app)).toEqual(['reject', 'accept', 'accept']);
  });

  it('that returns 500 for some items fails just those, however many come in a row', async () => {
    const app = await appWith(invoices(8), ({ item }) => (/number [0-6]/u.test(item) ? 500 : answer('accept')));
    expect(await app.run({ only: app.ids })).toEqual({ ended: 'finished' });
    expect(queues(app)).toEqual([...Array(7).fill('failed'), 'accept']);
    expect(app.server.chats.filter(({ messages }) => JSON.stringify(messages).includes('is due'))).toHaveLength(8);
  });

  it('that returns 500 for everything gives way to the fallback', async () => {
    const app = await appWith(invoices(3));
    const broken = await serverFor(() => 500);
    sortBy(app, backendToml('first', broken), 'fallback = "desk"');
    await app.run({ only: app.ids });
    expect(queues(app)).toEqual(['accept', 'accept', 'accept']);
    expect(broken.chats).toHaveLength(2);
  });
});

describe("the model's process", () => {
  /** A scripted stand-in for the process, which exits on the requests that `dies` picks. */
  async function appWithModel(dies: (request: string) => boolean) {
    const app = await appWith(invoices(3));
    replaceChild(app, 'language-model', () =>
      standIn((exit) => ({
        load: () => ({ contextTokens: 4096, controlTokens: [] }),
        loadWeights() {},
        chat({ messages }: ChatRequest) {
          if (dies(JSON.stringify(messages))) exit();
          return { text: JSON.stringify(answer('accept')), tokensIn: 1, tokensOut: 1 };
        },
      })),
    );
    writeFileSync(join(app.folder, 'model.gguf'), '');
    sortBy(app, '[plugins.llm_backend.first]\nplugin = "embedded"\nmodel_file = "model.gguf"');
    return app;
  }

  it('is started again when it dies once, and no item pays', async () => {
    const app = await appWithModel(vi.fn(() => false).mockReturnValueOnce(true));
    await app.run({ only: app.ids });
    expect(queues(app)).toEqual(['accept', 'accept', 'accept']);
  });

  it('fails only the item that kills it', async () => {
    const app = await appWithModel((request) => request.includes('number 1'));
    await app.run({ only: app.ids });
    expect(queues(app)).toEqual(['accept', 'failed', 'accept']);
  });

  it('pauses the run when it dies on every item', async () => {
    const app = await appWithModel(() => true);
    expect(await app.run({ only: app.ids })).toEqual(paused(/choose another model/u));
    expect(queues(app)).toEqual(['waiting', 'waiting', 'waiting']);
  });
});

describe('a dead learner', () => {
  it.each([3, 40])('leaves the model to sort all %i items, each once', async (count) => {
    const app = await appWith(invoices(count));
    const notices: string[] = [];
    app.winnow.events.on('notice', (notice) => notices.push(notice));
    killOnStart(app, 'learner');
    expect(await app.run()).toEqual({ ended: 'finished' });
    expect(queues(app)).toEqual(Array(count).fill('accept'));
    expect(app.server.chats).toHaveLength(count);
    expect(notices.join()).toContain('without the learner');
  });

  it('is replaced at the next run, where it was sorting alone and by words', async () => {
    const app = await appWith(invoices(3));
    await app.server.close();
    const killing = killOnStart(app, 'learner');
    await expect(app.run({ noModel: true })).rejects.toThrow(/learner process stopped.*try again/u);
    killing.mockRestore();
    await app.run({ noModel: true });
    expect(app.rows().map(({ prediction }) => prediction !== null)).toEqual([true, true, true]);
  });
});

describe("the screener's process", () => {
  /** Runs the real service in this process, and ends it on the batches that `dies` picks. */
  async function appWithScreener(dies: (batch: string) => boolean) {
    const app = await appWith(invoices(3));
    replaceChild(app, 'screener', () =>
      standIn((exit) => ({
        screen: ((records, adopted) =>
          dies(JSON.stringify(records))
            ? exit()
            : createService().screen(records, adopted)) as ScreenerService['screen'],
      })),
    );
    return app;
  }

  it('is started again when it dies once, and no item pays', async () => {
    const app = await appWithScreener(vi.fn(() => false).mockReturnValueOnce(true));
    await app.run({ only: app.ids });
    expect(queues(app)).toEqual(['accept', 'accept', 'accept']);
  });

  it('fails only the item that kills it, which no judge sees until a retry has screened it', async () => {
    const dies = vi.fn((batch: string) => batch.includes('number 1'));
    const app = await appWithScreener(dies);
    await app.run();
    expect(queues(app)).toEqual(['accept', 'failed', 'accept']);
    expect(JSON.stringify([app.server.chats, app.server.embedded])).not.toContain('number 1');

    dies.mockClear().mockReturnValue(false);
    await app.run();
    expect(dies).not.toHaveBeenCalled();
    await judgeAgain(app.winnow, app.projectId, app.ids.slice(1, 2));
    await app.run();
    expect(app.rows()[1]).toMatchObject({ trust: 'benign', standing: { queue: 'accept' } });
  });

  it('fails only the item on which the detector throws', async () => {
    const app = await appWithScreener((batch) => {
      if (batch.includes('number 1')) throw new RangeError('Too deep.');
      return false;
    });
    await app.run();
    expect(queues(app)).toEqual(['accept', 'failed', 'accept']);
    expect(JSON.stringify(app.server.chats)).not.toContain('number 1');
  });

  it('gives a scan and an agent nothing of the item that kills it', async () => {
    const { winnow, folder } = await appWithScreener((batch) => batch.includes('number 1'));
    const path = join(folder, 'pile.jsonl');
    const [row, problem] = [{ trust: 'benign' }, { cause: expect.stringContaining('left out') }];
    expect(await Array.fromAsync(scan(winnow, [{ path }], { signal }))).toMatchObject([row, row, problem]);
    const tools = new AgentTools(winnow, new AgentAccess(winnow, [folder]));
    for (const result of [await tools.scan({ path }, signal), await tools.triage({ path }, 'Invoices', signal)]) {
      expect(result).toMatchObject({ sources: [row, row], dropped: { unreadable: [problem] } });
      expect(JSON.stringify(result)).not.toContain('number 1');
    }
  });

  it('that dies on any text fails no item and lets none reach the model, and the next run goes on', async () => {
    const app = await appWith(invoices(2));
    const killing = killOnStart(app, 'screener');
    await expect(app.run({ only: app.ids })).rejects.toThrow(/screener process stopped.*try again/u);
    expect(app.server.chats).toEqual([]);
    killing.mockRestore();
    await app.run({ only: app.ids });
    expect(queues(app)).toEqual(['accept', 'accept']);
  });
});
