// v1-history.db.gz was written through the app functions of release 0.1.0, with a scripted model, and its paths were
// then moved under /fixture. v1-history.json holds the source files and the rows that 0.1.0 showed.
import { readFileSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { withDatabase } from '../../testing/faults.ts';
import { serverFor } from '../../testing/router.ts';
import { Workspace } from '../../testing/workspace.ts';
import { listIds } from '../app/lists.ts';
import { getProject, listProjects } from '../app/projects.ts';
import { recallCheck } from '../app/recall.ts';
import { decide, undo } from '../app/review.ts';
import { listSources } from '../app/sources.ts';

const readFixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const EXPECTED = JSON.parse(readFixture('v1-history.json').toString());

/** `setupSql` edits the database before the migration. It can call `compute_stamp(path)`. */
async function openMigratedWorkspace(setupSql = '', changedFiles = {}) {
  const workspace = new Workspace(await serverFor(), { ...EXPECTED.files, ...changedFiles });
  onTestFinished(() => workspace[Symbol.dispose]());
  workspace.writeFile(
    relative(workspace.directory, workspace.databaseFile),
    gunzipSync(readFixture('v1-history.db.gz')),
  );
  withDatabase(workspace.databaseFile, (database) => {
    expect(database.pragma('user_version', { simple: true })).toBe(1);
    database.function('relocate', (path) => workspace.getPath(relative('/fixture', path)));
    database.exec('UPDATE sources SET location = relocate(location); UPDATE records SET source = relocate(source)');
    database.function('compute_stamp', (path) => {
      const { size, mtimeMs } = statSync(workspace.getPath(path));
      return `${size} ${mtimeMs}`;
    });
    database.exec(setupSql);
  });
  return workspace;
}

function summarizeRows(project) {
  return project.listRows().map(({ text, item, standing, verdict, decidedAt, note, trust, findings, done }) => ({
    text,
    queue: standing.queue,
    decidedBy: standing.decidedBy,
    modelVerdict: verdict?.verdict ?? null,
    modelReason: verdict?.reason.dangerouslyReveal() ?? null,
    decidedAt,
    note,
    confidential: item.confidential,
    trust,
    findingCount: findings.length,
    done,
  }));
}

const sortByText = (rows) => rows.toSorted((a, b) => a.text.localeCompare(b.text));
const listVerdicts = (decisions) => decisions.map(({ verdict }) => verdict);

describe('a database of release 0.1.0', () => {
  it.each(['Support', 'Review', 'Offline'])('keeps the rows and sources of the project %s', async (name) => {
    const workspace = await openMigratedWorkspace();
    const project = workspace.openProject(name);
    const { rows, sources } = EXPECTED.projects[name];
    // A merged paper gains the notes of its other records.
    const expectedRows = rows.map((row) => (row.text.startsWith('Fruit') ? { ...row, note: expect.any(String) } : row));
    expect(sortByText(summarizeRows(project))).toEqual(sortByText(expectedRows));
    expect(
      listSources(workspace.winnow, project.id).map(({ location, confidential }) => ({
        path: relative(workspace.directory, location).replaceAll(sep, '/'),
        confidential,
      })),
    ).toEqual(sources);
    expect(workspace.winnow.store.isSound()).toBe(true);
  });

  it('keeps the notes on both records of a merged paper', async () => {
    const { note } = (await openMigratedWorkspace()).openProject('Review').getRow('Fruit');
    expect(note).toContain('Note on the first record.');
    expect(note).toContain('Note on the second record.');
  });

  it('continues a running recall audit', async () => {
    const project = (await openMigratedWorkspace()).openProject('Review');
    const { id: nextId } = project.getRow(EXPECTED.nextDraw);
    expect(recallCheck(project.winnow, project.id, 0.95)).toMatchObject({ ...EXPECTED.audit, nextId });
    await decide(project.winnow, project.id, [nextId], 'reject');
    expect(recallCheck(project.winnow, project.id, 0.95)).toMatchObject({ checked: EXPECTED.audit.checked + 1 });
  });

  it('undoes the stored steps as 0.1.0 did', async () => {
    const project = (await openMigratedWorkspace()).openProject('Support');
    for (const expectedRows of EXPECTED.undoSteps) {
      await undo(project.winnow, project.id);
      const decidedRows = summarizeRows(project).filter(({ decidedBy }) => decidedBy === 'owner');
      expect(sortByText(decidedRows)).toMatchObject(sortByText(expectedRows));
    }
  });

  it.each([
    ['a ticket before and after an edit', 'Edits', 'for nails', ['before the edit', 'after the edit']],
    ['a file of two overlapping sources', 'Overlap', 'bonus', ['through the parent', 'through the subdirectory']],
  ])('joins %s, and shows their decisions as a conflict', async (_, name, text, notes) => {
    const project = (await openMigratedWorkspace()).openProject(name);
    const row = project.getRow(text);
    expect(listVerdicts(row.conflict).sort()).toEqual(['accept', 'reject']);
    expect(row.standing.queue).toBe('unsure');
    for (const note of notes) expect(row.note).toContain(note);
    expect(listIds(project.winnow, project.id, { conflict: true }, 0, -1)).toEqual([row.id]);

    await decide(project.winnow, project.id, [row.id], 'accept');
    expect(project.getRow(text)).toMatchObject({ conflict: [], standing: { queue: 'accept', decidedBy: 'owner' } });
  });

  it('joins rows that do not disagree without a conflict', async () => {
    const workspace = await openMigratedWorkspace();
    const [edits, overlap] = [workspace.openProject('Edits'), workspace.openProject('Overlap')];
    expect(edits.getRow('for hats')).toMatchObject({
      text: 'An advert for hats!!',
      conflict: [],
      standing: { queue: 'reject', decidedBy: 'owner' },
    });
    expect(edits.getRow('for glue')).toMatchObject({
      text: 'An invoice for glue!!',
      conflict: [],
      previousVerdict: 'reject',
    });
    expect(overlap.getRow('leave')).toMatchObject({
      conflict: [],
      standing: { queue: 'accept', decidedBy: 'owner' },
      item: { confidential: true },
    });
  });

  it.each([
    ['for paint', 'Note before the rename.'],
    ['for rope', 'Note before the status change.'],
  ])('keeps the decision and note on the item "%s", which 0.1.0 imported twice', async (text, note) => {
    const project = (await openMigratedWorkspace()).openProject('Edits');
    await project.syncSources();
    expect(project.listRows().filter((row) => row.text.includes(text))).toContainEqual(
      expect.objectContaining({ note, standing: expect.objectContaining({ queue: 'reject', decidedBy: 'owner' }) }),
    );
  });

  it.each([
    [{ is_confidential: 'true' }, true],
    [{ custom_fields: [{ name: 'Confidential', value: true }] }, true],
    [{ is_confidential: 'false' }, false],
  ])('labels an item with the stored fields %j without a sync', async (fields, isConfidential) => {
    const workspace = await openMigratedWorkspace(
      `UPDATE records SET fields = '${JSON.stringify(fields)}' WHERE own_id = 'T-7';
       UPDATE items SET verdict_id = NULL, decision = NULL, queue = 'waiting', decided_by = NULL
       WHERE id = (SELECT item_id FROM records WHERE own_id = 'T-7')`,
    );
    const project = workspace.openProject('Support');
    await project.classifyItems();
    expect(project.getRow('receipt').item.confidential).toBe(isConfidential);
    expect(workspace.drainRequests().includes('Perhaps a receipt')).toBe(!isConfidential);
  });

  it('labels at the next sync an item whose label 0.1.0 read but did not store', async () => {
    const workspace = await openMigratedWorkspace(
      `UPDATE stamps SET stamp = compute_stamp(file) WHERE file = 'offline.csv'`,
      { 'offline.csv': 'id,text,is_confidential\n1,An invoice for sand.,true\n2,An advert for cars.,false\n' },
    );
    const project = workspace.openProject('Offline');
    await project.syncSources();
    expect(project.listRows().map(({ item }) => item.confidential)).toEqual([true, false]);
  });

  it.each([
    ['reject', 'accept'],
    ['reject', null],
    [null, 'accept'],
  ])('splits at the next sync two rows with one id that it joined, decided %s and %s', async (...verdicts) => {
    const texts = ['An advert for shoes.', 'An invoice for bricks.'];
    const rowSql = texts.map(
      (text, index) =>
        `UPDATE items SET decision = nullif('${verdicts[index]}', 'null'), decided_at = 9e12, decided_under = 1
         WHERE id = (SELECT item_id FROM records WHERE text = '${text}');
         DELETE FROM undo WHERE item_id = (SELECT item_id FROM records WHERE text = '${text}');
         INSERT OR REPLACE INTO notes SELECT item_id, 'Note ${index}' FROM records WHERE text = '${text}';`,
    );
    // The second row was stored a minute after the first, as in a slow import.
    const workspace = await openMigratedWorkspace(
      `${rowSql.join('')} UPDATE records SET fetched_at = fetched_at + 60000 WHERE text = '${texts[1]}';
       UPDATE stamps SET stamp = compute_stamp(file) WHERE file = 'tickets.csv'`,
    );
    const project = workspace.openProject('Support');
    expect(project.listRows().filter(({ text }) => texts.includes(text))).toHaveLength(1);
    await project.syncSources();
    for (const [index, text] of texts.entries()) {
      const { note, conflict, previousVerdict, standing } = project.getRow(text);
      expect({ note, conflict, previousVerdict }).toEqual({
        note: `Note ${index}`,
        conflict: [],
        previousVerdict: null,
      });
      expect(standing.decidedBy === 'owner' ? standing.queue : null).toBe(verdicts[index]);
    }
  });

  it('keeps the model off for a project that was last sorted without one', async () => {
    const workspace = await openMigratedWorkspace();
    const getNoModel = (name) => getProject(workspace.winnow, workspace.openProject(name).id).noModel;
    expect([getNoModel('Offline'), getNoModel('Support')]).toEqual([true, false]);
  });

  it('is unchanged by a sync that reads every file again, which restores no deleted item', async () => {
    const workspace = await openMigratedWorkspace();
    for (const { name } of listProjects(workspace.winnow)) {
      const project = workspace.openProject(name);
      const rowsBefore = summarizeRows(project);
      const { itemIds, addedIds, changedIds, problems } = await project.syncSources();
      expect(itemIds.length, name).toBeGreaterThan(0);
      expect({ addedIds, changedIds, problems }, name).toEqual({ addedIds: [], changedIds: [], problems: [] });
      expect(summarizeRows(project), name).toEqual(rowsBefore);
    }
  });
});
