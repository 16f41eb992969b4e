import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BRIEF, judged } from '../../testing/router.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { DECIDED_AT_ONCE } from './decisions.ts';
import { IN_MEMORY } from './sql.ts';
import { openStore } from './store.ts';

function record(id: string, text: string, fields = '{}') {
  return {
    ...judged(text),
    ownId: new UntrustedText(id),
    hidden: [],
    fields: new UntrustedText(fields),
    confidential: false,
  };
}

function setUp(file = IN_MEMORY) {
  const store = openStore(file);
  const { id } = store.projects.create(
    { name: 'post', confidential: false, noModel: false, noShortcuts: false, pilot: false },
    BRIEF,
  );
  const add = (records: ReturnType<typeof record>[], source = 'pile', confidential = false) =>
    store.imports
      .add(id, store.sources.add(id, { kind: 'path', location: source, confidential }), records)
      .map((added) => added.id);
  return { store, id, add };
}

const VERDICT = {
  verdict: 'accept',
  reason: new UntrustedText('why'),
  confidence: 1,
  doubtful: false,
  partlyRead: false,
  ruleScores: null,
  rule: null,
  alarm: null,
  backend: 'b',
  model: 'm',
  weightsId: null,
  weak: false,
  cached: false,
} as const;

it('knows a record again, and keeps apart any that differ', () => {
  const records = [
    record('1', 'a'),
    record('1', 'b'),
    record('', 'a', '{"n":1}'),
    record('', 'a', '{"n":2}'),
    record('1', 'a'),
  ];
  expect(setUp().add(records)).toEqual([1, 2, 3, 4, 1]);
});

it('makes a known item confidential when a confidential source brings it again', () => {
  const { store, add } = setUp();
  const ids = add([record('1', 'a')]);
  add([record('1', 'a')], 'secret', true);
  expect(store.items.load(ids)[0]!.text.confidential).toBe(true);
});

it('keeps a paper confidential when the record that was marked is deleted', () => {
  const { store, id, add } = setUp();
  const [marked = 0, other = 0] = ['first', 'second'].flatMap((name) =>
    add([{ ...record(name, 'a', '{"doi":"10.1000/x"}'), source: new UntrustedText(`${name}.csv`) }], name),
  );
  store.items.markConfidential([marked]);
  store.deletions.source(store.sources.idAt(id, 'first')!);
  expect(store.items.load([marked, other])).toMatchObject([{ confidential: true }, { confidential: true }]);
});

it('undoes a bulk decision in one step, after a restart', async () => {
  const file = join(scratchFolder(), 'winnow.db');
  const { store, id, add } = setUp(file);
  const ids = add([record('1', 'a'), record('2', 'b')]);
  await store.decisions.decide(id, [ids[0]!], 'accept');
  await store.decisions.decide(id, ids, 'reject');
  store.close();
  const reopened = openStore(file);
  expect(await reopened.decisions.undo(id)).toEqual(ids);
  expect(reopened.queues.counts(id)).toMatchObject({ accept: 1, waiting: 1, reject: 0 });
  reopened.close();
});

describe('a decision on many items', () => {
  const COUNT = 2 * DECIDED_AT_ONCE + 1;

  function pile() {
    const file = join(scratchFolder(), 'winnow.db');
    const { store, id, add } = setUp(file);
    const ids = add(Array.from({ length: COUNT }, (_, index) => record(`${index}`, 'a')));
    const elsewhere = openStore(file);
    onTestFinished(() => [store, elsewhere].forEach((opened) => opened.close()));
    return { store, elsewhere, id, ids };
  }

  it('lets the process go on, is seen only whole, and is one step', async () => {
    const { store, elsewhere, id, ids } = pile();
    const accepted = () => store.queues.counts(id).accept;
    const deciding = store.decisions.decide(id, [...ids, ...ids], 'accept');
    expect([accepted(), elsewhere.queues.counts(id).accept]).toEqual([DECIDED_AT_ONCE / 2, 0]);
    store.judgements.saveVerdict(ids.at(-1)!, { ...VERDICT, verdict: 'reject' }, { version: 1, digest: 'now' });
    const inOrder = [deciding, store.inTurn(accepted), store.decisions.undo(id), store.inTurn(accepted)];
    expect(await Promise.all(inOrder)).toEqual([undefined, COUNT, ids, 0]);
    expect(elsewhere.queues.counts(id)).toMatchObject({ waiting: COUNT - 1, reject: 1 });
  });

  it('leaves nothing when it is cut short', async () => {
    const { store, elsewhere, id, ids } = pile();
    const deciding = store.decisions.decide(id, ids, 'accept');
    store.close();
    await expect(deciding).rejects.toThrow('none of it was made');
    expect([elsewhere.queues.counts(id).waiting, await elsewhere.decisions.undo(id)]).toEqual([COUNT, []]);
  });
});

it('teaches the learner from decisions, and from firm verdicts of the current brief only', async () => {
  const { store, id, add } = setUp();
  const ids = add(['1', '2', '3', '4', '5'].map((own) => record(own, 'a')));
  store.screenings.save(
    ids.map((item) => [item, []]),
    'edition',
  );
  const now = { version: 2, digest: 'now' };
  store.judgements.saveVerdict(ids[0]!, VERDICT, now);
  store.judgements.saveVerdict(ids[1]!, { ...VERDICT, weak: true }, now);
  store.judgements.saveVerdict(ids[2]!, { ...VERDICT, doubtful: true }, now);
  store.judgements.saveVerdict(ids[3]!, VERDICT, { version: 1, digest: 'before' });
  await store.decisions.decide(id, [ids[4]!], 'reject');
  store.judgements.saveVerdict(ids[4]!, VERDICT, now);
  expect(store.predictions.listLabels(id, 'now')).toMatchObject([
    { id: ids[0], decision: null, model: { verdict: 'accept', weak: false } },
    { id: ids[1], decision: null, model: { weak: true } },
    { id: ids[4], decision: false },
  ]);
  expect(store.judgements.stale(id, { briefDigest: 'now', models: [{ model: 'm', weightsId: null }] })).toEqual([
    ids[3],
  ]);
  expect(
    store.judgements.stale(id, { briefDigest: 'now', models: [{ model: 'other', weightsId: null }] }),
  ).toHaveLength(4);
});

it("clears one analyzer's answers from disk and keeps the others", () => {
  const file = join(scratchFolder(), 'winnow.db');
  const store = openStore(file);
  for (let index = 0; index < 2000; index++)
    store.cache.put(`${index}`, index % 3 ? 'gone' : 'kept', index % 3 ? 'zanzibar'.repeat(index % 40) : 'fine');
  expect(store.cache.clear('gone')).toBe(1333);
  expect(store.cache.get('3')).toBe('fine');
  expect(readFileSync(file, 'latin1') + readFileSync(`${file}-wal`, 'latin1')).not.toContain('zanzibar');
  store.close();
});

it("refuses a newer version's database, and leaves it untouched", () => {
  const file = join(scratchFolder(), 'winnow.db');
  new Database(file).exec('PRAGMA user_version = 999').close();
  const before = readFileSync(file);
  expect(() => openStore(file)).toThrow('newer Winnow');
  expect(readFileSync(file)).toEqual(before);
});
