import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { DataModel, DIRECTORIES, FILE_KINDS, formatFile, isUnder } from '../../testing/data-model.ts';
import { serverFor } from '../../testing/router.ts';
import { Workspace } from '../../testing/workspace.ts';
import { deleteSource } from './deletion.ts';
import { saveNote } from './lists.ts';
import { decide, markConfidential, undo } from './review.ts';
import { updateSource } from './sources.ts';

const RUN_COUNT = Number(process.env.WINNOW_TEST_RUNS ?? 25);
const SEED = Number(process.env.WINNOW_TEST_SEED ?? 1);

const selectElement = (elements, index) => [...elements].at(index % [...elements].length);
const index = fc.nat(59);
const directory = fc.constantFrom(...DIRECTORIES);
const reading = fc.constantFrom('none', 'import', 'sync');
const classify = fc.constantFrom(false, false, true);
const statistics = { withheldCount: 0, sentCount: 0, commandNames: new Set() };

function assertWithheld(workspace, confidentialMarkers) {
  const requests = workspace.drainRequests();
  expect(
    confidentialMarkers.filter((marker) => requests.includes(marker)),
    'confidential text sent to the hosted mock',
  ).toEqual([]);
  if (requests.includes('marker')) statistics.sentCount += 1;
}

/** A single file, or a directory that contains one. */
function selectPath(model, pathIndex) {
  const paths = model.files.flatMap(({ path }) => [path, ...DIRECTORIES.filter((each) => isUnder(each, path))]);
  return selectElement(paths, pathIndex);
}

async function importPath({ model, project, projectModel }, path, confidential = false) {
  await project.importPath(path, { confidential });
  projectModel.sources.set(path, confidential || !!projectModel.sources.get(path));
  projectModel.readSource(path, model.files);
  model.hasConfidentialHistory ||= confidential;
}

async function syncSources({ model, project, projectModel }) {
  await project.syncSources();
  for (const source of projectModel.sources.keys()) projectModel.readSource(source, model.files);
}

/** Writes `file`, and reads it at once unless `reading` is `none`. */
async function saveFile(context, file, reading) {
  context.workspace.writeFile(file.path, formatFile(file));
  await readFile(context, file, reading);
}

async function readFile(context, file, reading) {
  if (reading === 'import') await importPath(context, file.path);
  if (reading === 'sync') await syncSources(context);
}

async function classifyItems({ model, project, projectModel }) {
  await project.classifyItems();
  const waitingCount = project.listRows().filter(({ standing }) => standing.queue === 'waiting').length;
  if (!model.hasConfidentialHistory) expect(waitingCount).toBe(0);
  if (model.listConfidentialMarkers(projectModel).length > 0) statistics.withheldCount += waitingCount;
}

/** `run` returns false where the command does not apply. Every invariant is asserted after each one that does. */
function defineCommand(name, parameters, run) {
  // Most commands go to the first project, so that it has long histories.
  return fc.record({ projectIndex: fc.constantFrom(0, 0, 1), ...parameters }).map((values) => ({
    check: () => true,
    toString: () => `${name}(${JSON.stringify(values)})`,
    async run(model, { workspace, projects }) {
      const [project, projectModel] = [projects[values.projectIndex], model.projects[values.projectIndex]];
      const context = { model, workspace, winnow: workspace.winnow, project, projectModel };
      if ((await run(context, values)) === false) return;
      statistics.commandNames.add(name);
      assertWithheld(workspace, model.listConfidentialMarkers(projectModel));
      for (const [projectIndex, each] of model.projects.entries()) {
        each.assertMatches(projects[projectIndex]);
        const publicTexts = projects[projectIndex]
          .listRows()
          .flatMap(({ item, text }) => (item.confidential ? [] : text));
        for (const marker of model.listConfidentialMarkers(each)) expect(publicTexts.join()).not.toContain(marker);
      }
    },
  }));
}

const importCommand = defineCommand(
  'import',
  { pathIndex: index, confidential: fc.constantFrom(false, false, false, false, true), classify },
  async (context, values) => {
    await importPath(context, selectPath(context.model, values.pathIndex), values.confidential);
    if (values.classify) await classifyItems(context);
  },
);

const syncCommand = defineCommand('sync', { classify }, async (context, values) => {
  await syncSources(context);
  if (values.classify) await classifyItems(context);
});

const decideCommand = defineCommand(
  'decide',
  {
    itemIndexes: fc.array(index, { minLength: 1, maxLength: 8 }),
    verdict: fc.constantFrom('accept', 'reject', 'unsure'),
  },
  async ({ winnow, project, projectModel }, { itemIndexes, verdict }) => {
    if (projectModel.items.size === 0) return false;
    const items = [...new Map(itemIndexes.map((itemIndex) => selectElement(projectModel.items, itemIndex)))];
    await decide(
      winnow,
      project.id,
      items.map(([, { id }]) => id),
      verdict,
    );
    const step = items.map(([marker, { textVersion, decisions }]) => {
      const decision = { verdict, textVersion, isUndone: false };
      decisions.push(decision);
      return { marker, decision };
    });
    return projectModel.undoStack.push(step);
  },
);

const COMMANDS = [
  importCommand,
  syncCommand,
  decideCommand,
  decideCommand,
  defineCommand('create', { directory, kind: fc.constantFrom(...FILE_KINDS), reading }, (context, values) =>
    saveFile(context, context.model.addFile(values.directory, values.kind), values.reading),
  ),
  // Only a table with an unchanged row can be recognised after its path and content have both changed.
  defineCommand('rename', { fileIndex: index, directory, reading, editsTable: fc.boolean() }, (context, values) => {
    const { model, workspace } = context;
    const file = selectElement(model.files, values.fileIndex);
    if (!model.isUpToDate(file, ['textVersion', 'fieldVersion'])) return false;
    const oldPath = file.path;
    file.path = model.createPath(values.directory, file.kind);
    workspace.moveFile(oldPath, file.path);
    if (!values.editsTable) return readFile(context, file, values.reading);
    file.hasReversedColumns = !file.hasReversedColumns;
    if (file.kind === 'tickets') file.textVersion += 1;
    return saveFile(context, file, values.reading);
  }),
  defineCommand('edit', { fileIndex: index, editsText: fc.boolean(), reading }, (context, values) => {
    const { model } = context;
    const file = selectElement(
      model.files.filter(({ kind }) => kind !== 'paper'),
      values.fileIndex,
    );
    if (!model.isUpToDate(file, ['path'])) return false;
    // A row without an id is identified by its text.
    const editsText = file.kind === 'text' || (file.kind === 'tickets' && values.editsText);
    file[editsText ? 'textVersion' : 'fieldVersion'] += 1;
    return saveFile(context, file, values.reading);
  }),
  defineCommand('merge', { fileIndex: index, directory, reading }, (context, values) => {
    const papers = context.model.files.filter(({ kind }) => kind === 'paper');
    const { markers } = selectElement(papers, values.fileIndex);
    const file = context.model.addFile(values.directory, 'paper', { markers, textVersion: papers.length });
    return saveFile(context, file, values.reading);
  }),
  defineCommand('markSource', { sourceIndex: index }, ({ model, winnow, project, projectModel }, { sourceIndex }) => {
    const source = selectElement(projectModel.sources.keys().toArray(), sourceIndex);
    if (!source) return false;
    updateSource(winnow, project.id, project.getSourceId(source), { confidential: true });
    projectModel.sources.set(source, true);
    return (model.hasConfidentialHistory = true);
  }),
  defineCommand('markItem', { itemIndex: index }, ({ model, winnow, project, projectModel }, { itemIndex }) => {
    const item = selectElement(projectModel.items.values().toArray(), itemIndex);
    if (!item) return false;
    markConfidential(winnow, project.id, [item.id]);
    item.isMarkedConfidential = true;
    return (model.hasConfidentialHistory = true);
  }),
  defineCommand('note', { itemIndex: index, noteNumber: fc.nat(99) }, ({ winnow, projectModel }, values) => {
    const item = selectElement(projectModel.items.values().toArray(), values.itemIndex);
    if (!item) return false;
    item.note = `Note ${values.noteNumber}`;
    return saveNote(winnow, item.id, item.note);
  }),
  defineCommand('undo', {}, async ({ winnow, project, projectModel }) => {
    await undo(winnow, project.id);
    for (const { decision } of projectModel.undoStack.pop() ?? []) decision.isUndone = true;
  }),
  defineCommand('deleteSource', { sourceIndex: index }, async ({ winnow, project, projectModel }, { sourceIndex }) => {
    const source = selectElement(projectModel.sources.keys().toArray(), sourceIndex);
    if (!source || projectModel.revertsOnDelete(source)) return false;
    await deleteSource(winnow, project.id, project.getSourceId(source));
    return projectModel.deleteSource(
      source,
      project.listRows().map(({ text }) => text),
    );
  }),
  defineCommand('runWithoutProject', { pathIndex: index, scan: fc.boolean() }, async ({ model, workspace }, values) => {
    const path = selectPath(model, values.pathIndex);
    const files = model.files.filter((file) => isUnder(path, file.path));
    const listMarkers = (isConfidential) =>
      files.flatMap((file) => (model.isConfidentialPath(file.path) === isConfidential ? file.markers : []));
    await (values.scan ? workspace.scanDeeply(path) : workspace.triageWithoutProject(path));
    // A scan merges nothing, so it may send the public record of a paper that also has a confidential one.
    const allowedMarkers = values.scan ? listMarkers(false) : [];
    assertWithheld(
      workspace,
      listMarkers(true).filter((marker) => !allowedMarkers.includes(marker)),
    );
  }),
];

it(
  'leaks nothing, loses no decision or note, and keeps each item in one queue',
  async () => {
    const server = await serverFor();
    const initialDirectories = fc.tuple(...FILE_KINDS.map(() => directory));
    const commands = fc.commands(COMMANDS, { maxCommands: 50, size: 'max' });
    await fc.assert(
      fc.asyncProperty(initialDirectories, commands, async (directories, sequence) => {
        using workspace = new Workspace(server);
        const model = new DataModel();
        const projects = ['first', 'second'].map((name) => workspace.openProject(name));
        // The first project starts with an item of every kind, so that each command has something to act on.
        const context = { model, workspace, project: projects[0], projectModel: model.projects[0] };
        for (const [kindIndex, kind] of FILE_KINDS.entries())
          await saveFile(context, model.addFile(directories[kindIndex], kind), 'import');
        model.projects[0].assertMatches(projects[0]);
        workspace.drainRequests();
        await fc.asyncModelRun(() => ({ model, real: { workspace, projects } }), sequence);
      }),
      { seed: SEED, numRuns: RUN_COUNT, unbiased: true },
    );
    // The invariants would hold trivially if nothing were sent, nothing were confidential or a command never applied.
    expect(statistics.sentCount).toBeGreaterThan(0);
    expect(statistics.withheldCount).toBeGreaterThan(0);
    expect(statistics.commandNames.size).toBe(new Set(COMMANDS).size);
  },
  RUN_COUNT * 10_000,
);
