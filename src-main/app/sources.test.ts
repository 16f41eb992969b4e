import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import readExcelFile from 'read-excel-file/node';
import { describe, expect, it } from 'vitest';
import { appWith } from '../../testing/app.ts';
import { jsonLines } from '../../testing/cli.ts';
import { invoices } from '../../testing/faults.ts';
import { signal } from '../../testing/router.ts';
import { answer } from '../../testing/scripted-server.ts';
import { BATCH_ENTRIES } from '../sources/limits.ts';
import { deleteItems, deleteProject, deleteSource } from './deletion.ts';
import { exportToFile } from './export.ts';
import { importInputs } from './import.ts';
import { decide, review, undo } from './review.ts';
import { screenProject } from './screening.ts';
import { listSources, syncProject } from './sources.ts';

type App = Awaited<ReturnType<typeof appWith>>;

function bring(app: App, name: string, records: object[]) {
  writeFileSync(join(app.folder, name), jsonLines(records));
  return importInputs(app.winnow, app.projectId, [{ path: join(app.folder, name) }], { signal });
}
const sync = (app: App) => syncProject(app.winnow, app.projectId, { signal });
const texts = (app: App) => app.rows().map(({ item }) => item.text.dangerouslyReveal());
const onDisk = (app: App) =>
  ['winnow.db', 'winnow.db-wal'].map((name) => readFileSync(join(app.folder, 'data', name), 'latin1')).join('');

describe('a sync', () => {
  it('brings only what is new, and never what the owner deleted', async () => {
    const app = await appWith([{ text: 'one' }, { text: 'two' }]);
    await deleteItems(app.winnow, app.projectId, [app.ids[0]!]);
    appendFileSync(join(app.folder, 'pile.jsonl'), '\n{"text": "three"}');
    expect((await sync(app)).addedIds).toHaveLength(1);
    expect((await sync(app)).addedIds).toEqual([]);
    expect(texts(app)).toEqual(['two', 'three']);
  });

  it("notes a source's error, keeps its items and reads the others", async () => {
    const app = await appWith([{ text: 'one' }]);
    await bring(app, 'other.jsonl', [{ text: 'two' }]);
    rmSync(join(app.folder, 'pile.jsonl'));
    await sync(app);
    expect(listSources(app.winnow, app.projectId)).toMatchObject([
      { items: 1, lastSuccess: expect.any(Number), lastError: expect.stringContaining('pile.jsonl') },
      { items: 1, lastError: null },
    ]);
  });

  it('does not bring back a source that is deleted meanwhile', async () => {
    const app = await appWith([{ text: 'one' }]);
    appendFileSync(join(app.folder, 'pile.jsonl'), '\n{"text": "two"}');
    const syncing = sync(app);
    await deleteSource(app.winnow, app.projectId, listSources(app.winnow, app.projectId)[0]!.id);
    await syncing;
    expect([listSources(app.winnow, app.projectId), texts(app)]).toEqual([[], []]);
  });

  it('has sources take turns with the model', async () => {
    const app = await appWith(Array.from({ length: 20 }, (_, index) => ({ text: `Invoice ${index}` })));
    await bring(app, 'quiet.jsonl', [{ text: 'An advert' }]);
    await app.run();
    expect(app.server.chats.slice(0, 2).map(({ item }) => item)).toContain('An advert');
  });
});

it('imports the remaining files when a source is deleted while it is being read', async () => {
  const app = await appWith([{ text: 'one' }]);
  const [large, small] = [join(app.folder, 'large.jsonl'), join(app.folder, 'small.jsonl')];
  writeFileSync(large, jsonLines(invoices(BATCH_ENTRIES + 1)));
  writeFileSync(small, jsonLines([{ text: 'two' }]));
  const deletions: Promise<unknown>[] = [];
  const onProgress = () => {
    const id = app.winnow.store.sources.idAt(app.projectId, large);
    if (id && deletions.length === 0) deletions.push(deleteSource(app.winnow, app.projectId, id));
  };
  await importInputs(app.winnow, app.projectId, [{ path: large }, { path: small }], { signal, onProgress });
  await Promise.all(deletions);
  expect(texts(app)).toEqual(['one', 'two']);
});

describe('records of one paper', () => {
  const title = 'Walking groups after hip surgery';
  const paper = (more: object, abstract = 'We walked.') => ({ title, abstract, ...more });

  it.each([
    [
      'a DOI, however written',
      { doi: '10.1000/AB.1' },
      { DOI: 'https://doi.org/10.1000/ab.1', title: 'Another spelling' },
      1,
    ],
    ['a PMID', { pmid: 123 }, { 'PubMed ID': '123', title: 'Another spelling' }, 1],
    [
      'title and year',
      { year: 2020, doi: '10.1000/a' },
      { 'Publication Year': '2020/01/05', title: `[${title.toUpperCase()}].` },
      1,
    ],
    ['title and year, with different DOIs', { year: 2020, doi: '10.1000/a' }, { year: 2020, doi: '10.1000/b' }, 2],
    ['a PMID, with different DOIs', { pmid: 1, doi: '10.1000/a' }, { pmid: 1, doi: '10.1000/b' }, 2],
    ['a title in different years', { year: 2020 }, { year: 2021 }, 2],
    ['a short title', { year: 2020, title: 'Editorial' }, { year: 2020, title: 'Editorial' }, 2],
  ])('that share %s', async (_, first, second, papers) => {
    const app = await appWith([paper(first)]);
    const { merged } = await bring(app, 'second.jsonl', [paper(second, 'They walked.')]);
    await app.run();
    expect([app.rows().length, app.server.chats.length, merged]).toEqual([papers, papers, 2 - papers]);
  });

  it('are judged by the one with an abstract, and share a decision that outlives its source', async () => {
    const app = await appWith([paper({ doi: '10.1000/a' }, ''), { title: 'Other', abstract: 'Other text.' }]);
    const { winnow, projectId, ids } = app;
    await decide(winnow, projectId, [ids[0]!], 'reject');
    const { itemIds } = await bring(app, 'second.jsonl', [paper({ doi: '10.1000/a' })]);
    await screenProject(winnow, projectId, { signal });
    const queues = () => review(winnow, projectId, [ids[0]!, ...itemIds]).map(({ standing }) => standing.queue);
    expect([texts(app), queues()]).toEqual([
      ['We walked.', 'Other text.'],
      ['reject', 'reject'],
    ]);
    await undo(winnow, projectId);
    expect(queues()).toEqual(['waiting', 'waiting']);
    await decide(winnow, projectId, itemIds, 'accept');
    await deleteSource(winnow, projectId, listSources(winnow, projectId)[1]!.id);
    expect(winnow.store.queues.counts(projectId)).toMatchObject({ accept: 1, waiting: 1 });
  });
});

describe('deleting', () => {
  it.each([
    ['an item', (app: App) => deleteItems(app.winnow, app.projectId, app.ids)],
    ['a source', (app: App) => deleteSource(app.winnow, app.projectId, listSources(app.winnow, app.projectId)[0]!.id)],
    ['a project', (app: App) => deleteProject(app.winnow, app.projectId)],
  ])('%s leaves nothing of it on disk', async (_, remove) => {
    const app = await appWith([{ id: 'zanzibar-1', text: 'Zanzibar timber.' }], () =>
      answer('accept', 1, 'About zanzibar.'),
    );
    await app.run();
    expect(onDisk(app)).toMatch(/zanzibar/iu);
    await remove(app);
    expect(onDisk(app)).not.toMatch(/zanzibar/iu);
  });

  it('a source keeps the items that another also brought', async () => {
    const app = await appWith([{ text: 'shared' }, { text: 'own' }]);
    await bring(app, 'other.jsonl', [{ text: 'shared' }]);
    await deleteSource(app.winnow, app.projectId, listSources(app.winnow, app.projectId)[0]!.id);
    expect(texts(app)).toEqual(['shared']);
  });
});

describe('an export', () => {
  const long = 'word '.repeat(9000).trim();
  async function exported(format: 'jsonl' | 'csv' | 'xlsx' | 'ris', name = `out.${format}`) {
    const app = await appWith([
      { id: 'a', title: '=1+1', text: long, Queue: 'mine', confidential: 'yes' },
      { id: 'b', text: 'Other.', shelf: 7 },
    ]);
    await app.run();
    await decide(app.winnow, app.projectId, [app.ids[1]!], 'reject');
    await exportToFile(app.winnow, { projectId: app.projectId, format, signal }, join(app.folder, name));
    return join(app.folder, name);
  }

  it("keeps the record's own fields beside the verdict and its provenance", async () => {
    const rows = readFileSync(await exported('jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows).toMatchObject([
      {
        id: 'a',
        text: long,
        queue: 'accept',
        original_Queue: 'mine',
        model: 'scripted',
        partly_read: true,
        confidential: true,
        criteria_version: 1,
      },
      { queue: 'reject', decided_by: 'owner', decided_at: expect.stringMatching(/^20/u), shelf: 7 },
    ]);
  });

  it('keeps a formula as text, and a long text whole, in a spreadsheet', async () => {
    const [header, first] = (await readExcelFile(await exported('xlsx'), { trim: false }))[0]!.data;
    expect(first![header!.indexOf('title')]).toBe('=1+1');
    expect(first!.filter((_, index) => /^text\b/u.test(String(header![index]))).join('')).toBe(long);
  });

  it('refuses a format that the items did not come in, and to replace a source', async () => {
    await expect(exported('ris')).rejects.toThrow('came as RIS');
    await expect(exported('jsonl', 'pile.jsonl')).rejects.toThrow('another name');
  });
});
