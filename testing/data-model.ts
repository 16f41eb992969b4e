// A reference model of items, sources and decisions. It shares no code with the store.
import { expect } from 'vitest';
import { listIds } from '../src-main/app/lists.ts';
import { listProjects } from '../src-main/app/projects.ts';
import { QUEUES, type Verdict } from '../src-main/domain/judgement.ts';
import { formatRis, type TestProject } from './workspace.ts';

export const DIRECTORIES = ['docs', 'docs/hr', 'docs/hr-public', 'inbox'];
export const FILE_KINDS = ['text', 'tickets', 'rows', 'paper'] as const;
export type FileKind = (typeof FILE_KINDS)[number];

export interface ModelFile {
  readonly kind: FileKind;
  path: string;
  /** A unique word for each record. The records of one paper share it. */
  readonly markers: readonly string[];
  /** Changes the text of the first record. For a paper it is the length of the abstract, and constant. */
  textVersion: number;
  /** Changes the `status` column. */
  fieldVersion: number;
  hasReversedColumns?: boolean;
}

/** A file as a project last read it. */
interface Snapshot extends Pick<ModelFile, 'path' | 'textVersion' | 'fieldVersion'> {
  /** The sources that read it at `path` and still exist. */
  readonly sources: Set<string>;
  /** The last snapshot at each earlier path. */
  readonly former: readonly Snapshot[];
}

interface ModelDecision {
  readonly verdict: Verdict;
  readonly textVersion: number;
  isUndone: boolean;
}

interface ModelItem {
  /** Undefined until the store has first shown the item. */
  id?: number;
  textVersion: number;
  note: string;
  isMarkedConfidential: boolean;
  readonly decisions: ModelDecision[];
}

export function isUnder(directory: string, path: string) {
  return path === directory || path.startsWith(`${directory}/`);
}

export function formatFile({ kind, markers, textVersion, fieldVersion, hasReversedColumns }: ModelFile) {
  const texts = markers.map((marker, index) => `Invoice ${marker} version ${index === 0 ? textVersion : 0}.`);
  // The size changes too, so that a sync sees the edit whatever the resolution of modification times.
  const status = 's'.repeat(fieldVersion + 1);
  const padding = '\n'.repeat(textVersion);
  if (kind === 'text') return texts.join('') + padding;
  if (kind === 'paper')
    return formatRis(`10.1000/${markers[0]}`, `A study of ${markers[0]}`, 'Some results. '.repeat(textVersion));
  // Every file of tickets uses the ids 0 and 1.
  const rows = [['id', 'text', 'status'], ...texts.map((text, index) => [index, text, status])]
    .map((cells) => cells.slice(kind === 'tickets' ? 0 : 1))
    .map((cells) => `${(hasReversedColumns ? cells.toReversed() : cells).join()}\n`);
  return rows.join('') + padding;
}

export class ProjectModel {
  /** Whether each source is confidential, by its path. */
  readonly sources = new Map<string, boolean>();
  readonly snapshots = new Map<ModelFile, Snapshot>();
  /** By marker. */
  readonly items = new Map<string, ModelItem>();
  readonly undoStack: { marker: string; decision: ModelDecision }[][] = [];

  readSource(source: string, files: readonly ModelFile[]) {
    for (const file of files.filter(({ path }) => isUnder(source, path))) {
      const { path, kind, textVersion, fieldVersion } = file;
      const previous = this.snapshots.get(file);
      const sources = new Set([...(previous?.path === path ? previous.sources : []), source]);
      const former = [...(previous?.former ?? []), ...(previous && previous.path !== path ? [previous] : [])];
      this.snapshots.set(file, { path, textVersion, fieldVersion, sources, former });
      for (const [index, marker] of file.markers.entries()) {
        const item = this.items.get(marker) ?? { textVersion: 0, note: '', isMarkedConfidential: false, decisions: [] };
        this.items.set(marker, item);
        if (index === 0 && kind !== 'paper') item.textVersion = textVersion;
      }
    }
  }

  /** The paths at which an existing source holds the item. */
  listPaths(marker: string) {
    return [...this.snapshots].flatMap(([{ markers }, { path, sources }]) =>
      markers.includes(marker) && sources.size > 0 ? [path] : [],
    );
  }

  /** Whether deleting `source` could leave a file's items with the older content that another source read at a former path. */
  revertsOnDelete(source: string) {
    const hasOtherSource = ({ sources }: Snapshot) =>
      sources.values().some((each) => each !== source && this.sources.has(each));
    return this.snapshots
      .values()
      .some(
        (snapshot) =>
          !hasOtherSource(snapshot) &&
          snapshot.former.some(
            (former) =>
              hasOtherSource(former) &&
              (former.textVersion !== snapshot.textVersion || former.fieldVersion !== snapshot.fieldVersion),
          ),
      );
  }

  /** An item that only `source` held is deleted. After a move, the source of the old path may keep it. */
  deleteSource(source: string, remainingTexts: readonly string[]) {
    this.sources.delete(source);
    for (const { sources } of this.snapshots.values()) sources.delete(source);
    for (const marker of this.items.keys()) {
      if (this.listPaths(marker).length > 0) continue;
      if (this.sources.size > 0 && remainingTexts.some((text) => text.includes(marker))) continue;
      this.items.delete(marker);
      const steps = this.undoStack.splice(0).map((step) => step.filter((entry) => entry.marker !== marker));
      this.undoStack.push(...steps.filter((step) => step.length > 0));
    }
    for (const file of this.snapshots.keys())
      if (!file.markers.some((marker) => this.items.has(marker))) this.snapshots.delete(file);
  }

  /** Asserts that `project` has exactly this model's items, each with its id, note and decisions, in one queue. */
  assertMatches(project: TestProject) {
    const rows = project.listRows();
    expect(rows.map(({ text }) => /marker\d+x/u.exec(text)?.[0] ?? '').sort()).toEqual([...this.items.keys()].sort());
    for (const [marker, item] of this.items) {
      const row = rows.find(({ text }) => text.includes(marker))!;
      const decision = item.decisions.findLast(({ isUndone }) => !isUndone);
      const isInForce = decision?.textVersion === item.textVersion;
      expect(
        {
          id: row.id,
          textVersion: Number(/version (\d+)/u.exec(row.text)?.[1] ?? 0),
          note: row.note,
          ownerQueue: row.standing.decidedBy === 'owner' ? row.standing.queue : null,
          previousVerdict: row.previousVerdict,
          history: row.history.map(({ verdict, isUndone }) => ({ verdict, isUndone })),
        },
        marker,
      ).toEqual({
        id: (item.id ??= row.id),
        textVersion: item.textVersion,
        note: item.note,
        ownerQueue: isInForce ? decision.verdict : null,
        previousVerdict: decision && !isInForce ? decision.verdict : null,
        history: item.decisions.map(({ verdict, isUndone }) => ({ verdict, isUndone })),
      });
    }
    const { counts } = listProjects(project.winnow).find(({ id }) => id === project.id)!;
    for (const queue of QUEUES) {
      const expectedIds = rows.filter(({ standing }) => standing.queue === queue).map(({ id }) => id);
      const listedIds = listIds(project.winnow, project.id, { queue }, 0, -1);
      expect(new Set(listedIds), queue).toEqual(new Set(expectedIds));
      expect([listedIds.length, counts[queue]], queue).toEqual([expectedIds.length, expectedIds.length]);
    }
  }
}

export class DataModel {
  readonly files: ModelFile[] = [];
  readonly projects = [new ProjectModel(), new ProjectModel()];
  /** Whether anything was ever made confidential. Until then, no item may be withheld. */
  hasConfidentialHistory = false;
  #nextNumber = 0;

  /** Paths are never reused, since a new file at an old path is an edit. */
  createPath(directory: string, kind: FileKind) {
    return `${directory}/file${this.#nextNumber++}.${{ text: 'txt', tickets: 'csv', rows: 'csv', paper: 'ris' }[kind]}`;
  }

  addFile(directory: string, kind: FileKind, overrides: Partial<ModelFile> = {}) {
    const recordCount = kind === 'tickets' || kind === 'rows' ? 2 : 1;
    const markers = Array.from({ length: recordCount }, () => `marker${this.#nextNumber++}x`);
    const file = {
      kind,
      path: this.createPath(directory, kind),
      markers,
      textVersion: 0,
      fieldVersion: 0,
      ...overrides,
    };
    this.files.push(file);
    return file;
  }

  isConfidentialPath(path: string) {
    return this.projects.some(({ sources }) =>
      sources.entries().some(([source, isConfidential]) => isConfidential && isUnder(source, path)),
    );
  }

  listConfidentialMarkers(project: ProjectModel) {
    return [...project.items]
      .filter(
        ([marker, { isMarkedConfidential }]) =>
          isMarkedConfidential || project.listPaths(marker).some((path) => this.isConfidentialPath(path)),
      )
      .map(([marker]) => marker);
  }

  /** Whether every project that knows `file` last read it with its current values for `keys`. */
  isUpToDate(file: ModelFile, keys: readonly ('path' | 'textVersion' | 'fieldVersion')[]) {
    return this.projects.every(({ snapshots }) =>
      keys.every((key) => (snapshots.get(file) ?? file)[key] === file[key]),
    );
  }
}
