import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BRIEF } from '../../testing/router.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { resolveDecisions } from '../domain/decision.ts';
import { mapRecord } from '../domain/record.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { IN_MEMORY } from './sql.ts';
import { openStore } from './store.ts';

type Row = { id?: string; text: string; [field: string]: string | undefined };

const FINDING = {
  family: 'ai-directed',
  severity: 'warning',
  what: 'An instruction',
  snippet: new UntrustedText('INJECTED'),
  place: 'text',
  start: 0,
  end: 8,
  quoted: false,
} as const;

function createProject() {
  const directory = scratchFolder();
  const store = openStore(IN_MEMORY);
  onTestFinished(() => store.close());
  const options = { name: 'p', confidential: false, noModel: false, noShortcuts: false, pilot: false };
  const { id: projectId } = store.projects.create(options, BRIEF);

  /** Reads files as one source, which is the directory unless `sourceName` is given. */
  function importFiles(files: Record<string, Row[]>, sourceName = '') {
    const location = join(directory, sourceName);
    const records = Object.entries(files).flatMap(([name, rows]) => {
      const source = join(directory, name);
      writeFileSync(source, JSON.stringify(rows));
      return rows.map(({ id = '', text, ...fields }) => {
        const plain = { ownId: id, source, sender: '', title: '', text, hidden: [], fields: JSON.stringify(fields) };
        return mapRecord({ ...plain, confidential: false }, (value) => new UntrustedText(value));
      });
    });
    const sourceId = store.sources.add(projectId, { kind: 'path', location, confidential: false });
    return store.imports.add(projectId, sourceId, records);
  }

  /** Flags each text that holds INJECTED. */
  function screenItems() {
    const items = store.items.load(store.screenings.due(projectId, 'edition'));
    store.screenings.save(
      items.map(({ id, text }) => [id, text.dangerouslyReveal().includes('INJECTED') ? [FINDING] : []]),
      'edition',
    );
  }

  function listItems() {
    return store.items.load(store.items.leaders(projectId)).map(({ id, text, fields, key }) => ({
      ...JSON.parse(fields.dangerouslyReveal()),
      id,
      key,
      text: text.dangerouslyReveal(),
      note: store.notes.load([id]).get(id),
      decision: store.judgements.evidence([id]).get(id)!.decision,
      previousVerdict: resolveDecisions(store.decisions.loadHistories([id]).get(id) ?? []).previousVerdict,
    }));
  }

  const decide = (id: number, verdict: 'accept' | 'reject', reviewer?: string) =>
    store.decisions.decide(projectId, [id], verdict, { reviewer });
  return { store, projectId, directory, importFiles, screenItems, listItems, decide };
}

it('after any rewrites of a file, shows each of its distinct rows as an item, and knows them all again', async () => {
  const row = fc.record({
    id: fc.constantFrom('', '1', '2'),
    text: fc.constantFrom('a', 'b', 'c'),
    status: fc.constantFrom('open', 'closed'),
  });
  await fc.assert(
    fc.property(
      fc.array(fc.uniqueArray(row, { maxLength: 5, selector: (each) => JSON.stringify(each) }), { maxLength: 5 }),
      (versions) => {
        const { store, importFiles } = createProject();
        for (const rows of versions) {
          const ids = importFiles({ 'a.csv': rows }).map(({ id }) => id);
          expect(new Set(ids).size).toBe(rows.length);
          expect(
            store.items.load(ids).map(({ ownId, text, fields }) => ({
              id: ownId.dangerouslyReveal(),
              text: text.dangerouslyReveal(),
              ...JSON.parse(fields.dangerouslyReveal()),
            })),
          ).toEqual(rows.map((each) => ({ ...each })));
          expect(importFiles({ 'a.csv': rows })).toMatchObject(ids.map((id) => ({ id, outcome: 'known' })));
        }
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

it('keeps colliding ids apart when one of them is edited and the rows are reordered', () => {
  const { importFiles, listItems } = createProject();
  importFiles({ 'a.csv': ['Ada', 'Sam'].map((customer) => ({ id: '1', text: 'Help', customer })) });
  importFiles({
    'a.csv': [
      { id: '1', text: 'Help me', customer: 'Sam' },
      { id: '1', text: 'Help', customer: 'Ada' },
    ],
  });
  expect(listItems()).toMatchObject([
    { text: 'Help', customer: 'Ada' },
    { text: 'Help me', customer: 'Sam' },
  ]);
});

it('counts identical rows as occurrences of one item, once however often they are read', () => {
  const { store, projectId, importFiles } = createProject();
  const files = { 'a.csv': [{ text: 'a' }, { text: 'a' }, { text: 'a' }] };
  expect(importFiles(files).map(({ outcome }) => outcome)).toEqual(['added', 'merged', 'merged']);
  expect(importFiles(files, 'a.csv').map(({ outcome }) => outcome)).toEqual(['known', 'known', 'known']);
  expect(store.sources.all(projectId)).toMatchObject([{ items: 3 }, { items: 3 }]);
  expect(store.tallies.stages(projectId)).toContainEqual({ queue: 'merged', decidedBy: null, count: 2 });
});

it('follows a renamed file whose former name is reused, and still finds it by its former key', async () => {
  const { store, projectId, directory, importFiles, listItems, decide } = createProject();
  importFiles({ 'a.txt': [{ id: 'a.txt', text: 'old' }] });
  await decide(1, 'reject');
  const [{ key }] = listItems();
  renameSync(join(directory, 'a.txt'), join(directory, 'b.txt'));
  importFiles({ 'a.txt': [{ id: 'a.txt', text: 'new' }], 'b.txt': [{ id: 'b.txt', text: 'old' }] });
  expect(listItems()).toMatchObject([
    { text: 'old', decision: 'reject' },
    { text: 'new', decision: null, previousVerdict: null },
  ]);
  expect(store.items.named(projectId, key)).toMatchObject([{ id: 1 }]);
});

it('drops a result for a text that was replaced, and restores a decision when the text is', async () => {
  const { store, importFiles, listItems, decide } = createProject();
  importFiles({ 'a.csv': [{ id: '1', text: 'old' }] });
  await decide(1, 'accept');
  const { revisionId } = store.items.load([1])[0]!;
  importFiles({ 'a.csv': [{ id: '1', text: 'new' }] });
  store.screenings.save([[1, [FINDING], revisionId]], 'edition');
  store.embeddings.save(new Map([[1, Float32Array.of(1)]]), 'embedder', new Map([[1, revisionId]]));
  expect([store.judgements.evidence([1]).get(1)!.trust, store.embeddings.load([1], 'embedder').size]).toEqual([
    null,
    0,
  ]);
  expect(listItems()).toMatchObject([{ text: 'new', decision: null, previousVerdict: 'accept' }]);
  importFiles({ 'a.csv': [{ id: '1', text: 'old' }] });
  expect(listItems()).toMatchObject([{ text: 'old', decision: 'accept', previousVerdict: null }]);
});

describe('an accepted paper that is edited in its file', () => {
  it.each([
    ['a corrected abstract', 'old', 'new', '10.1000/a', [{ text: 'new', decision: null, previousVerdict: 'accept' }]],
    ['a first abstract', '', 'new', '10.1000/a', [{ text: 'new', decision: 'accept' }]],
    [
      'an injection',
      'old',
      'INJECTED',
      '10.1000/a',
      [
        { text: 'old', decision: 'accept' },
        { text: 'INJECTED', decision: null },
      ],
    ],
    [
      'another DOI',
      'old',
      'new',
      '10.1000/b',
      [
        { text: 'old', decision: 'accept' },
        { text: 'new', decision: null },
      ],
    ],
  ])('to have %s', async (_, before, after, doi, expected) => {
    const { importFiles, screenItems, listItems, decide } = createProject();
    importFiles({ 'a.csv': [{ id: '1', text: before, doi: '10.1000/a' }] });
    screenItems();
    await decide(1, 'accept');
    for (let readCount = 0; readCount < 2; readCount++) {
      importFiles({ 'a.csv': [{ id: '1', text: after, doi }] });
      screenItems();
      expect(listItems()).toMatchObject(expected);
    }
  });
});

it('makes one item of the clean records of a paper whose first record is flagged', () => {
  const { importFiles, screenItems, listItems } = createProject();
  importFiles({ 'a.csv': ['INJECTED', '', 'Abstract'].map((text) => ({ text, doi: '10.1000/a' })) });
  screenItems();
  expect(listItems()).toMatchObject([{ text: 'INJECTED' }, { text: 'Abstract' }]);
});

it('joins the notes, decisions and draws of merged items, and returns each on a split', async () => {
  const { store, projectId, importFiles, listItems, decide } = createProject();
  importFiles({ 'a.csv': [{ text: 'a' }, { text: 'b' }, { text: 'c' }] });
  store.recallChecks.begin(projectId, 1, [3, 1]);
  store.notes.save(1, 'first');
  store.notes.save(3, 'third');
  await decide(1, 'accept');
  await decide(3, 'reject');
  store.merges.merge(2, 3);
  store.merges.merge(1, 2);
  expect(listItems()).toMatchObject([{ text: 'a', note: 'first\n\nthird', decision: 'unsure' }]);
  expect(store.lists.page(projectId, { conflict: true, hasNote: true, search: 'third' }, 0, -1)).toEqual([1]);
  expect(store.recallChecks.evidence(projectId)).toMatchObject({ population: 1, checked: 1 });
  await decide(1, 'accept');
  expect(listItems()).toMatchObject([{ decision: 'accept' }]);
  store.merges.split(2);
  expect(listItems()).toMatchObject([
    { text: 'a', note: 'first', decision: 'accept' },
    { text: 'b', note: 'third', decision: 'reject' },
  ]);
  expect(store.recallChecks.evidence(projectId)).toMatchObject({ population: 2 });
});

it('holds an item in conflict while reviewers disagree, and again when the resolution is undone', async () => {
  const { store, projectId, importFiles, listItems, decide } = createProject();
  importFiles({ 'a.csv': [{ text: 'a' }] });
  const decisions: string[] = [];
  for (const step of [
    () => decide(1, 'reject', 'Ada'),
    () => decide(1, 'accept', 'Ada'),
    () => decide(1, 'reject', 'Sam'),
    () => decide(1, 'reject'),
    () => store.decisions.undo(projectId),
  ]) {
    await step();
    decisions.push(listItems()[0].decision);
  }
  expect(decisions).toEqual(['reject', 'accept', 'unsure', 'reject', 'unsure']);
});
