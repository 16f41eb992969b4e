import { createHash } from 'node:crypto';
import { UsageError } from '../domain/errors.ts';
import type { Queue } from '../domain/judgement.ts';
import type { Brief, Project, ProjectOptions } from '../domain/project.ts';
import type { Currency } from '../store/judgements.ts';
import { TRIAGE } from '../triage/analyzer.ts';
import { overridesOf } from '../triage/triage.ts';
import { batches } from './batches.ts';
import type { Winnow } from './winnow.ts';

export interface ProjectSummary extends Project {
  readonly counts: Record<Queue, number>;
  /** Of the items that are marked done, which `counts` leaves out. */
  readonly doneCounts: Record<Queue, number>;
}

function tidy(text: string): string {
  return text
    .replace(/\r\n?/gu, '\n')
    .replace(/[ \t]+$/gmu, '')
    .trim();
}

/** The same brief, however an editor saved it. */
export function tidyBrief({ criteria, prompt, guard }: Partial<Brief>): Brief {
  return { criteria: tidy(criteria ?? ''), prompt: tidy(prompt ?? '') || null, guard: tidy(guard ?? '') || null };
}

function tidyName(name: string): string {
  if (name.trim() === '') throw new UsageError('A project needs a name.');
  return name.trim();
}

export function listProjects({ store }: Winnow): ProjectSummary[] {
  return store.projects.all().map((project) => ({
    ...project,
    counts: store.queues.counts(project.id),
    doneCounts: store.queues.counts(project.id, true),
  }));
}

export function getProject({ store }: Winnow, id: number): Project {
  return store.projects.get(id);
}

export function findProject({ store }: Winnow, name: string): Project | undefined {
  return store.projects.named(name.trim());
}

export function projectNamed(winnow: Winnow, name: string): Project {
  const project = findProject(winnow, name);
  if (project) return project;
  const names = winnow.store.projects.all().map((known) => `"${known.name}"`);
  const advice =
    names.length > 0
      ? `There are ${names.join(', ')}.`
      : `${winnow.dataFolder} holds none. Make one with: winnow triage PATH --project NAME`;
  throw new UsageError(`There is no project named "${name}". ${advice}`);
}

/** A project may start with empty criteria. Its items then wait. */
export function createProject(
  winnow: Winnow,
  options: Pick<ProjectOptions, 'name'> & Partial<ProjectOptions & Brief>,
): Project {
  const { confidential = false, noModel = false, noShortcuts = false, pilot = false } = options;
  const project = winnow.store.projects.create(
    { name: tidyName(options.name), confidential, noModel, noShortcuts, pilot },
    tidyBrief(options),
  );
  winnow.events.emit('changed');
  return project;
}

export function updateProject(winnow: Winnow, id: number, change: Partial<ProjectOptions>): Project {
  const project = winnow.store.projects.update(id, {
    ...change,
    name: change.name === undefined ? undefined : tidyName(change.name),
  });
  winnow.events.emit('work', id);
  return project;
}

/** Saves a new version, unless nothing differs. Verdicts under older ones turn stale and keep their queue. */
export function saveBrief(winnow: Winnow, id: number, written: Brief): Project {
  const brief = tidyBrief(written);
  const current = winnow.store.projects.get(id);
  if (current.criteria === brief.criteria && current.prompt === brief.prompt && current.guard === brief.guard)
    return current;
  const project = winnow.store.projects.addBrief(id, brief);
  winnow.events.emit('work', id);
  return project;
}

/** The prompt and guard that apply where a project sets none. */
export function defaultInstructions({ router }: Winnow): { prompt: string; guard: string } {
  const configured = router.config.analyzers.get(TRIAGE.name);
  return { prompt: configured?.prompt ?? TRIAGE.prompt, guard: configured?.guard ?? TRIAGE.guard };
}

export function currency({ router }: Winnow, brief: Brief): Currency {
  const inForce = JSON.stringify([brief.criteria, router.instructions(TRIAGE, overridesOf(brief))]);
  return {
    briefDigest: createHash('sha256').update(inForce).digest('hex').slice(0, 16),
    models: router.states(TRIAGE.name).map(({ model, weightsId }) => ({ model, weightsId })),
  };
}

/** Undecided items whose verdict came from other criteria, another prompt or another model. */
export function staleItems(winnow: Winnow, id: number): number[] {
  return winnow.store.judgements.stale(id, currency(winnow, winnow.store.projects.get(id)));
}

export function failedItems({ store }: Winnow, id: number): number[] {
  return store.queues.all(id, 'failed');
}

export function waitingItems({ store }: Winnow, id: number): number[] {
  return store.queues.all(id, 'waiting');
}

/** Undecided items that the model has not read, including those that the learner sorted without a model. */
export function listUnreadItems({ store }: Winnow, id: number): number[] {
  return store.judgements.unread(id);
}

/** Sends items to the model again: a retry for Failed ones, a redo for stale ones. */
export async function judgeAgain(winnow: Winnow, projectId: number, ids: readonly number[]): Promise<void> {
  for await (const batch of batches(ids, 500)) winnow.store.judgements.reopen(batch);
  winnow.events.emit('work', projectId);
}
