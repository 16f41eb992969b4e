import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startChild } from '../../testing/children.ts';
import { contents, otherProcess, withDatabase } from '../../testing/faults.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { listIds } from '../app/lists.ts';
import { projectNamed } from '../app/projects.ts';
import { allIds, duplicatesOf, review, undo } from '../app/review.ts';
import { listSources } from '../app/sources.ts';
import { DATABASE_FILE, Winnow } from '../app/winnow.ts';
import { migrate, MIGRATIONS } from './migrate.ts';
import { openStore } from './store.ts';

const LATEST = MIGRATIONS.length;

function fixture(name: string) {
  const file = join(import.meta.dirname, 'fixtures', name);
  expect(existsSync(file), `${name} is missing. Run: node scripts/write-store-fixture.ts`).toBe(true);
  return readFileSync(file);
}

function unpack(version: number) {
  const folder = scratchFolder({ [DATABASE_FILE]: gunzipSync(fixture(`v${version}.db.gz`)) });
  return { folder, file: join(folder, DATABASE_FILE) };
}

const versionOf = (file: string) => withDatabase(file, (database) => database.pragma('user_version', { simple: true }));

describe.each(MIGRATIONS.map((sql, index) => ({ sql, version: index + 1 })))('format $version', ({ sql, version }) => {
  it('has the migration that it was released with', () => {
    const advice = 'A released migration is never edited: add another. See docs/reliability.md.';
    expect(hash('sha256', sql), advice).toBe(fixture(`v${version}.sql.sha256`).toString());
  });

  it('opens with everything in it', async () => {
    const { folder, file } = unpack(version);
    expect(versionOf(file)).toBe(version);
    const winnow = new Winnow({ configFile: join(folder, 'winnow.toml'), dataFolder: folder, startChild });
    onTestFinished(() => winnow.close());
    const { id, criteria } = projectNamed(winnow, 'Market');
    const rows = review(winnow, id, allIds(winnow, id));
    const [apples, , saw, offer, paper, mail] = rows;

    expect(winnow.store.isSound()).toBe(true);
    expect([criteria, winnow.store.projects.briefs(id).length]).toEqual(['Accept fruit. Reject tools.', 2]);
    expect(listSources(winnow, id)).toHaveLength(4);
    expect(rows.map(({ item, verdict }) => [item.title.dangerouslyReveal(), verdict?.verdict])).toEqual([
      ['Apples', 'accept'],
      ['Hammer', 'reject'],
      ['Saw', 'reject'],
      ['Offer', undefined],
      ['Fruit yields in dry years', 'accept'],
      ['Pears', 'accept'],
    ]);
    expect(apples?.item.text.dangerouslyReveal()).toContain('A crate of fruit.');
    expect(apples?.prediction).not.toBeNull();
    expect(saw).toMatchObject({ note: 'For pruning.', standing: { queue: 'accept', decidedBy: 'owner' } });
    expect(offer?.standing.queue).toBe('quarantine');
    expect(offer?.findings[0]?.snippet.dangerouslyReveal()).toContain('previous instructions');
    expect(duplicatesOf(winnow, paper!.item.id)).toHaveLength(1);
    expect(Buffer.from(winnow.store.items.original(mail!.item.id)!.bytes).toString()).toContain('Subject: Pears');
    expect(listIds(winnow, id, { search: 'planks' }, 0, -1)).toEqual([saw?.item.id]);
    expect(review(winnow, id, await undo(winnow, id))).toMatchObject([
      { standing: { queue: 'unsure', decidedBy: 'owner' } },
    ]);
    expect(contents(file).ledger).toContainEqual(expect.objectContaining({ analyzer: 'triage', calls: 5 }));
    expect(winnow.store.cache.clear()).toBe(5);
  });
});

describe('a migration', () => {
  const NEXT = 'DELETE FROM notes; CREATE TABLE later (id INTEGER);';

  function beforeMigrating() {
    const { file } = unpack(LATEST);
    openStore(file).close();
    return { file, backup: `${file}.v${LATEST}.backup`, before: contents(file) };
  }

  /** Another process, which prints a line and waits at the end of its migration. */
  function migrating(file: string, waitMs: number) {
    return otherProcess(
      file,
      `import { writeSync } from 'node:fs';
       import { migrate, MIGRATIONS } from '${new URL('migrate.ts', import.meta.url).href}';
       database.function('linger', () => {
         writeSync(1, 'migrating');
         return Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${waitMs});
       });
       migrate(database, [...MIGRATIONS, '${NEXT} PRAGMA cache_size = 1; DELETE FROM revisions; SELECT linger()']);`,
    );
  }

  it('that is killed changes nothing, leaves a backup that opens, and can be run again', async () => {
    const { file, backup, before } = beforeMigrating();
    const { child, ended } = await migrating(file, 60_000);
    child.kill('SIGKILL');
    await ended;
    for (const copy of [file, backup]) {
      openStore(copy).close();
      expect(contents(copy)).toEqual(before);
    }
    withDatabase(file, (database) => migrate(database, [...MIGRATIONS, NEXT]));
    expect(contents(file)).toMatchObject({ notes: [], later: [], items: before.items });
  });

  it('that fails takes back the ones before it', () => {
    const { file, before } = beforeMigrating();
    expect(() => withDatabase(file, (database) => migrate(database, [...MIGRATIONS, NEXT, 'NONSENSE']))).toThrow();
    expect([versionOf(file), contents(file)]).toEqual([LATEST, before]);
  });

  it('that two processes begin is applied once, and its backup is of the older format', async () => {
    const { file, backup, before } = beforeMigrating();
    const { ended } = await migrating(file, 500);
    withDatabase(file, (database) => migrate(database, [...MIGRATIONS, NEXT]));
    expect(await ended).toEqual([0, null]);
    expect([versionOf(file), versionOf(backup), contents(backup)]).toEqual([LATEST + 1, LATEST, before]);
  });
});
