import type { Command } from '@commander-js/extra-typings';
import { discardIfEmpty } from '../app/deletion.ts';
import { describeProblem, importInputs, type ImportReport } from '../app/import.ts';
import { createProject, findProject, getProject, projectNamed, saveBrief, updateProject } from '../app/projects.ts';
import { allIds } from '../app/review.ts';
import type { Winnow } from '../app/winnow.ts';
import { UsageError, WinnowError } from '../domain/errors.ts';
import type { Project } from '../domain/project.ts';
import { counted } from '../domain/wording.ts';
import type { Context } from './context.ts';
import { criteriaFrom, inputsFrom, withReading, type ReadingOptions } from './inputs.ts';

export type PileOptions = ReadingOptions & {
  readonly criteria?: string;
  readonly criteriaFile?: string;
  readonly project?: string;
  readonly confidential?: true;
  readonly revise?: true;
  /** Stored with the project. Undefined keeps its setting. */
  readonly noModel?: boolean;
};

export interface Pile {
  readonly winnow: Winnow;
  readonly projectId: number;
  /** One for each record in the paths, or all of the project's items where there are none. */
  readonly ids: readonly number[];
  /** The record that each of `ids` was read as. */
  readonly occurrenceIds?: readonly number[];
}

/** Adds what every command that works on a pile takes. */
export function withPile<Globals extends Record<string, unknown>>(
  command: Command<[], {}, Globals>,
): Command<[string[]], PileOptions, Globals> {
  return withReading(command)
    .argument(
      '[path...]',
      "files, folders or feed addresses, or - for standard input; none means all of the project's items",
    )
    .option('--criteria <text>', 'what to accept and reject, in your own words')
    .option('--criteria-file <file>', 'read the criteria from a file')
    .option('--project <name>', 'keep the items and verdicts in this project, or resume it')
    .option('--confidential', 'send these items only to this machine or an allow-listed backend');
}

/** Line breaks and spacing differ between a file, a shell and the window's editor. */
function words(criteria: string): string {
  return criteria.trim().split(/\s+/u).join(' ');
}

function projectFor(winnow: Winnow, criteria: string | undefined, options: PileOptions): Project {
  const { project: name = 'pile', revise, confidential, noModel } = options;
  const project = findProject(winnow, name);
  if (criteria === undefined && !project?.criteria)
    throw new UsageError('Say what to accept with --criteria TEXT or --criteria-file FILE.');
  if (!project) {
    try {
      return createProject(winnow, { name, criteria, confidential, noModel });
    } catch (error) {
      // Another Winnow may have made it in the meantime.
      if (findProject(winnow, name)) return projectFor(winnow, criteria, options);
      throw error;
    }
  }
  if (criteria === undefined || words(criteria) === words(project.criteria)) return project;
  if (revise || project.criteria === '') return saveBrief(winnow, project.id, { ...project, criteria });
  throw new UsageError(
    `These criteria differ from those of the project "${project.name}". Leave them out to use the project's. ` +
      'To change them, run triage with --revise, which also redoes the verdicts, or edit them in the window.',
  );
}

export function storeNoModelSetting(winnow: Winnow, project: Project, noModel: boolean | undefined): void {
  if (noModel !== undefined && noModel !== project.noModel) updateProject(winnow, project.id, { noModel });
}

export function reportNoModelSetting(context: Context, winnow: Winnow, projectId: number): void {
  const { name, noModel } = getProject(winnow, projectId);
  if (noModel && !winnow.transient)
    context.progress.say(`The project "${name}" sorts without a language model. Add --model to turn it on.`);
}

export function sayImported(
  context: Context,
  { itemIds, addedIds, changedIds, known, merged, problems }: ImportReport,
): void {
  context.progress.end();
  for (const problem of problems) context.complain(describeProblem(problem));
  const some = (count: number): string => count.toLocaleString('en');
  const changed = changedIds.length > 0 ? `, ${some(changedIds.length)} changed` : '';
  context.progress.say(
    `Read ${counted(itemIds.length, 'record')}: ${some(addedIds.length)} new, ${some(known)} already known, ` +
      `${some(merged)} merged${changed}; ${some(problems.length)} unreadable.`,
  );
}

/** Imports the paths into the named project or, without one, into a project that lasts as long as the command. */
export async function openPile(context: Context, paths: readonly string[], options: PileOptions): Promise<Pile> {
  const { project: name, confidential } = options;
  const criteria = await criteriaFrom(options, paths);
  const winnow = context.open({ transient: name === undefined });
  function prepareProject(): number {
    const project = projectFor(winnow, criteria, options);
    // Stored before the import, which an open window would otherwise start to sort with the model.
    storeNoModelSetting(winnow, project, options.noModel);
    return project.id;
  }
  if (paths.length === 0) {
    if (name === undefined) throw new UsageError('Name a file or folder, or a project with --project.');
    projectNamed(winnow, name);
    const projectId = prepareProject();
    if (confidential) updateProject(winnow, projectId, { confidential });
    return { winnow, projectId, ids: allIds(winnow, projectId) };
  }
  const inputs = await inputsFrom(paths, options);
  const isNew = name !== undefined && !findProject(winnow, name);
  const projectId = prepareProject();
  const report = await importInputs(winnow, projectId, inputs, {
    confidential,
    signal: context.signal,
    onProgress: ({ itemIds }) => context.progress.count('Reading', itemIds.length),
  });
  sayImported(context, report);
  if (isNew && discardIfEmpty(winnow, projectId))
    throw new WinnowError(`Nothing could be read, so the project "${name}" was not made.`);
  return { winnow, projectId, ids: report.itemIds, occurrenceIds: report.occurrenceIds };
}
