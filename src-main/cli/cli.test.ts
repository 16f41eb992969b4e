import { once } from 'node:events';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { cliIn, jsonLines } from '../../testing/cli.ts';
import { deadServer, serverFor } from '../../testing/router.ts';
import { answer, scriptedToml, type Script } from '../../testing/scripted-server.ts';
import { openStore } from '../store/store.ts';

const PILE = [
  { id: 'a', title: 'Invoice 12', text: 'The invoice for zanzibar timber is due.', label: 'goldlabel' },
  { id: 'b', text: 'An advert for zanzibar holidays.' },
  { id: 'c', text: 'One more zanzibar invoice.' },
];
const CRITERIA = ['--criteria', 'Accept invoices. Reject adverts.'];
const TRIAGE = ['triage', 'pile.jsonl', ...CRITERIA];
const IN_PROJECT = [...TRIAGE, '--project', 'post'];
const sensible: Script = ({ item }) => answer(/invoice/iu.test(item) ? 'accept' : 'reject', 0.9, 'About zanzibar.');

async function setUp(script = sensible, { pile = PILE as object[], more = undefined as string | undefined } = {}) {
  const server = await serverFor(script);
  return { server, ...cliIn({ 'winnow.toml': scriptedToml(server, more), 'pile.jsonl': jsonLines(pile) }) };
}
const column = ({ rows }: { rows: Record<string, unknown>[] }, name: string) => rows.map((row) => row[name]);

describe('triage', () => {
  it('prints a row for each record in order, sends no other field, and then answers from the cache', async () => {
    const cli = await setUp();
    const first = await cli.rows(TRIAGE);
    expect(first.code).toBe(0);
    expect(first.rows[0]).toMatchObject({
      id: 'a',
      source: 'pile.jsonl',
      title: 'Invoice 12',
      queue: 'accept',
      verdict: 'accept',
      reason: 'About zanzibar.',
      confidence: 0.9,
      decided_by: 'model',
      provisional: false,
      partly_read: false,
      error: null,
    });
    expect(column(first, 'queue')).toEqual(['accept', 'reject', 'accept']);
    expect(JSON.stringify(cli.server.chats)).not.toContain('goldlabel');
    expect(column(await cli.rows(TRIAGE), 'decided_by')).toEqual(['cache', 'cache', 'cache']);
    expect((await cli.rows(['usage'])).rows[0]).toEqual({
      analyzer: 'triage',
      backend: 'desk',
      calls: 3,
      tokens_in: 300,
      tokens_out: 30,
      bad_answers: 0,
      escalations: 0,
      cache_hits: 3,
    });
  });

  it('keeps input order when answers arrive out of order', async () => {
    const late = Promise.withResolvers<void>();
    const cli = await setUp(
      async (chat) => {
        if (chat.item.includes('timber')) await late.promise;
        if (chat.item.includes('One more')) late.resolve();
        return sensible(chat);
      },
      { more: 'concurrency = 2' },
    );
    expect(column(await cli.rows(TRIAGE), 'id')).toEqual(['a', 'b', 'c']);
  });

  it('puts a bad answer in Failed, goes on, and retries it in a project', async () => {
    let broken = true;
    const cli = await setUp((chat) => (broken && chat.item.includes('advert') ? 'zanzibar!' : sensible(chat)));
    const first = await cli.rows(IN_PROJECT);
    expect([first.code, column(first, 'queue')]).toEqual([1, ['accept', 'failed', 'accept']]);
    expect(first.stderr + first.rows[1].error).not.toContain('zanzibar');
    broken = false;
    expect(column(await cli.rows(IN_PROJECT), 'queue')).toEqual(['accept', 'reject', 'accept']);
    expect(cli.server.chats).toHaveLength(4);
  });

  it.each([
    ['an unreachable server', async () => scriptedToml(await deadServer()), '127.0.0.1'],
    [
      'a missing model',
      async () => '[plugins.llm_backend.embedded]\nplugin = "embedded"\nmodel_file = "gone.gguf"',
      'gone.gguf',
    ],
  ])('leaves items waiting for %s, and sorts them later', async (_, toml, named) => {
    const cli = cliIn({ 'winnow.toml': await toml(), 'pile.jsonl': jsonLines(PILE) });
    const waiting = await cli.rows(IN_PROJECT);
    expect([waiting.code, column(waiting, 'queue')]).toEqual([1, ['waiting', 'waiting', 'waiting']]);
    expect(waiting.stderr).toContain(named);
    expect(waiting.stderr).not.toContain('zanzibar');
    writeFileSync(join(cli.folder, 'winnow.toml'), scriptedToml(await serverFor(sensible)));
    expect(column(await cli.rows(['triage', '--project', 'post']), 'queue')).toEqual(['accept', 'reject', 'accept']);
  });

  it('reports an unreadable file and sorts the rest', async () => {
    const result = await (await setUp()).rows(['triage', 'gone.csv', 'pile.jsonl', ...CRITERIA]);
    expect([result.code, result.rows.length]).toEqual([1, 3]);
    expect(result.stderr).toContain('gone.csv');
  });

  it('holds back confidential items from a hosted backend, and only those', async () => {
    const cli = await setUp(sensible, {
      pile: [
        { ...PILE[0], confidential: 'Yes' },
        { ...PILE[1], confidential: 'no' },
      ],
      more: 'locality = "hosted"',
    });
    const result = await cli.rows(TRIAGE);
    expect(result.rows).toMatchObject([
      { queue: 'waiting', error: expect.stringContaining('ConfidentialRefused') },
      { queue: 'reject' },
    ]);
    expect(result.stderr).toContain('set backend = "desk" and fallback = ["embedded"] under [routes.triage]');
    expect(cli.server.chats).toHaveLength(1);
  });

  it('remembers that a project is confidential, for the embedder too', async () => {
    const cli = await setUp(sensible, { more: 'locality = "hosted"' });
    expect((await cli.rows([...IN_PROJECT, '--confidential', '--no-model'])).code).toBe(0);
    const later = await cli.rows(['triage', '-', '--project', 'post', '--model'], 'A new invoice.');
    expect([column(later, 'queue'), cli.server.chats, cli.server.embedded]).toEqual([['waiting'], [], []]);
  });

  it('resumes a killed run without asking twice', async () => {
    let hang = true;
    const cli = await setUp((chat) =>
      hang && chat.item.includes('One more') ? new Promise(() => {}) : sensible(chat),
    );
    const child = cli.start(IN_PROJECT);
    await vi.waitUntil(() => cli.server.chats.length === 3, 30_000);
    child.kill('SIGKILL');
    await once(child, 'close');
    hang = false;
    await cli.run(['cache', 'clear']);
    expect(column(await cli.rows(IN_PROJECT), 'queue')).toEqual(['accept', 'reject', 'accept']);
    expect(cli.server.chats).toHaveLength(4);
  });

  it('lets two runs share a project, and judges each item once', async () => {
    const cli = await setUp();
    const runs = await Promise.all([cli.rows(IN_PROJECT), cli.rows(IN_PROJECT)]);
    expect(runs.map((run) => column(run, 'queue').join())).toEqual(['accept,reject,accept', 'accept,reject,accept']);
    expect(cli.server.chats).toHaveLength(3);
  });

  it("refuses other criteria than the project's, until asked to revise", async () => {
    const cli = await setUp();
    await cli.run(IN_PROJECT);
    const other = ['triage', 'pile.jsonl', '--project', 'post', '--criteria', 'Accept holidays.'];
    expect(await cli.run(other)).toMatchObject({ code: 2, stderr: expect.stringContaining('--revise') });
    expect((await cli.run([...other, '--revise'])).code).toBe(0);
    expect(cli.server.chats).toHaveLength(6);
  });

  it('has the learner file without a model, and a model read those items later', async () => {
    const cli = await setUp();
    const alone = await cli.rows([...IN_PROJECT, '--no-model']);
    expect(alone.rows).toMatchObject(
      PILE.map(() => ({ decided_by: 'learner', provisional: true, verdict: expect.stringMatching(/accept|reject/u) })),
    );
    expect(cli.server.chats).toEqual([]);
    expect(column(await cli.rows([...IN_PROJECT, '--model']), 'decided_by')).toEqual(['model', 'model', 'model']);
  });

  it('keeps item text as text in a terminal and a spreadsheet', async () => {
    const title = '=1+1\u001b[2J\u009b\u202e';
    const cli = await setUp(sensible, { pile: [{ id: 'a', title, text: 'x' }] });
    const outputs = await Promise.all(
      ['table', 'csv', 'jsonl'].map((format) => cli.run([...TRIAGE, '--format', format])),
    );
    for (const { stdout } of outputs) expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    expect(outputs[1]!.stdout).toContain(",'=1+1");
  });
});

describe('decide', () => {
  it('takes the key of one of the items that share an id', async () => {
    const cli = await setUp(sensible, { pile: ['Old text.', 'New text.'].map((text) => ({ id: 'c', text })) });
    const keys = (await cli.rows(IN_PROJECT)).rows.map((row) => row.item_key);
    expect((await cli.run(['decide', 'unsure', 'c', '--project', 'post'])).stderr).toContain(keys.join(', '));
    await cli.run(['decide', 'unsure', keys[1], '--project', 'post']);
    const { rows } = await cli.rows(['export', '--project', 'post']);
    expect(rows.filter((row) => row.decided_by === 'owner')).toMatchObject([{ text: 'New text.', queue: 'unsure' }]);
    expect((await cli.rows(['projects'])).rows).toMatchObject([{ name: 'post', unsure: 1, waiting: 0 }]);
  });

  it('is final, and refuses an unknown or ambiguous id', async () => {
    const cli = await setUp(sensible, { pile: [...PILE, { id: 'c', text: 'The same id, and other text.' }] });
    await cli.run(IN_PROJECT);
    const decide = async (...ids: string[]) => (await cli.run(['decide', 'reject', ...ids, '--project', 'post'])).code;
    expect([await decide('b', 'c'), await decide('z'), await decide('a')]).toEqual([2, 2, 0]);
    const revised = await cli.rows([
      'triage',
      'pile.jsonl',
      '--project',
      'post',
      '--revise',
      '--criteria',
      'All invoices.',
    ]);
    expect(column(revised, 'decided_by')).toEqual(['owner', 'model', 'model', 'model']);
    expect(revised.rows[0]).toMatchObject({ queue: 'reject', verdict: 'reject' });
  });
});

describe('try', () => {
  it("shows a weak model's own answer, and stores nothing", async () => {
    const cli = await setUp(sensible, { more: 'weak = true' });
    expect((await cli.rows(['try', 'zanzibar invoice', ...CRITERIA])).rows).toMatchObject([
      { queue: 'accept', decided_by: 'model' },
    ]);
    expect(cli.stored()).not.toContain('zanzibar');
  });

  it('prints the request on a dry run, and sends nothing', async () => {
    const cli = await setUp();
    expect((await cli.run(['try', '-', ...CRITERIA, '--dry-run'], 'a <<< b')).stdout).toMatch(
      /<<<DATA label=item nonce=\w{16}>>>\na ‹ b\n/u,
    );
    expect(cli.server.chats).toEqual([]);
  });
});

describe('the data folder', () => {
  it('holds no item text once the cache is cleared, even with the database open elsewhere', async () => {
    const cli = await setUp();
    mkdirSync(join(cli.folder, 'data'));
    const elsewhere = openStore(join(cli.folder, 'data', 'winnow.db'));
    await cli.run(TRIAGE);
    expect(cli.stored()).toContain('zanzibar');
    expect(cli.stored()).not.toContain('timber');
    expect((await cli.run(['cache', 'clear', 'triage'])).stderr).toContain('3 cached answers');
    expect(cli.stored()).not.toContain('zanzibar');
    expect(elsewhere.ledger.totals()).toMatchObject([{ calls: 3 }]);
    elsewhere.close();
  });

  it.skipIf(process.platform === 'win32')('is readable by its owner only', async () => {
    const cli = await setUp();
    await cli.run(['usage']);
    expect(['data', 'data/winnow.db'].map((name) => statSync(join(cli.folder, name)).mode & 0o777)).toEqual([
      0o700, 0o600,
    ]);
  });
});

it.each([
  [['triage', 'pile.jsonl'], '', '--criteria'],
  [[...TRIAGE, '--format', 'xml'], '', 'jsonl'],
  [TRIAGE, '[router]\nlan_alowlist = []', 'lan_alowlist'],
  [['decide', 'accept', 'a', '--project', 'nowhere'], '', 'nowhere'],
  [['cache', 'clear', 'nothing'], '', 'triage'],
  [[...TRIAGE, '--data-dir', 'pile.jsonl'], '', 'a file where a folder should be'],
  [['sync', '--project', 'post', '--no-model', '--no-shortcuts'], '', '--no-shortcuts'],
  [['usage', '--data-dir', ''], '', 'is empty'],
  [['backup'], '', 'no winnow.db'],
  [['triage', 'pile.jsonl', '--criteria', 'Accept', 'invoices'], '', 'quotation marks'],
])('exits 2 for wrong usage or configuration (%#)', async (args, toml, named) => {
  const result = await cliIn({ 'winnow.toml': toml, 'pile.jsonl': jsonLines(PILE) }).run(args);
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(named) });
});
