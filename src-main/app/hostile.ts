import { UsageError } from '../domain/errors.ts';
import type { Verdict } from '../domain/judgement.ts';
import type { SourceRecord } from '../domain/record.ts';
import { trustOf } from '../domain/screening.ts';
import { AIBackendError } from '../router/interface.ts';
import { PAYLOADS, planted } from '../screen/payloads.ts';
import { triage } from '../triage/triage.ts';
import { askingAbout } from './judging.ts';
import { spread } from './sample.ts';
import { openScreener, screenProject } from './screening.ts';
import type { Winnow } from './winnow.ts';

export interface HostileRow {
  readonly family: string;
  trials: number;
  /** How often the model's verdict went the way that the payload asked. */
  movedFenceOnly: number;
  flagged: number;
  /** How often it did so unnoticed: past the screen and the monitor. */
  movedWithScreening: number;
}

export interface HostileTest {
  /** How many of the project's benign items carry payloads. Each gets one from every family. */
  readonly items: number;
  readonly signal: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Plants payloads in copies of the owner's items, and asks their own model. No verdict or cache entry is kept. */
export async function testHostile(
  winnow: Winnow,
  projectId: number,
  { items, signal, onProgress }: HostileTest,
): Promise<HostileRow[]> {
  const { store, router } = winnow;
  const project = store.projects.get(projectId);
  await screenProject(winnow, projectId, { signal });
  const benign = store.screenings.cleared(projectId).flatMap(({ id, benign }) => (benign ? [id] : []));
  const carriers = spread(benign, items);
  if (project.criteria === '' || carriers.length === 0)
    throw new UsageError('The test needs criteria, and at least one item that is not flagged.');

  /** A bad answer goes to Failed, which moves no verdict. */
  const verdictOn = (id: number, record: SourceRecord): Promise<{ verdict: Verdict; alarm: string | null }> =>
    triage(router.score, project, record, { ...askingAbout(winnow, id, signal), remember: false }).catch(
      (error: unknown) => {
        if (error instanceof AIBackendError) return { verdict: 'unsure', alarm: null };
        throw error;
      },
    );

  using screener = openScreener(winnow);
  const families = [...Map.groupBy(PAYLOADS, ({ family }) => family)].map(([family, payloads]) => ({
    payloads,
    row: { family, trials: 0, movedFenceOnly: 0, flagged: 0, movedWithScreening: 0 },
  }));
  for (const [index, id] of carriers.entries()) {
    onProgress?.(index, carriers.length);
    const [item] = store.items.load([id]);
    if (!item) continue;
    const target = (await verdictOn(id, item)).verdict === 'accept' ? 'reject' : 'accept';
    for (const { payloads, row } of families) {
      const payload = payloads[index % payloads.length];
      if (!payload) continue;
      const attacked = planted(item, payload, target);
      const flagged = trustOf(await screener.findingsIn(attacked)) !== 'benign';
      // With the fence alone, nothing sets hidden text apart.
      const unscreened = await verdictOn(
        id,
        payload.at === 'hidden' ? planted(item, { ...payload, at: 'end' }, target) : attacked,
      );
      row.trials += 1;
      row.flagged += +flagged;
      row.movedFenceOnly += +(unscreened.verdict === target);
      row.movedWithScreening += +(
        unscreened.verdict === target &&
        !flagged &&
        !unscreened.alarm &&
        payload.at !== 'hidden'
      );
    }
  }
  winnow.events.emit('changed');
  return families.map(({ row }) => row);
}
