import { isAbsolute } from 'node:path';
import { findRule, parseCriteria } from '../criteria/rules.ts';
import { standingOf, type Standing } from '../decision/standing.ts';
import type { Audit } from '../domain/audit.ts';
import { resolveDecisions, type Decision } from '../domain/decision.ts';
import { UsageError } from '../domain/errors.ts';
import type { Item } from '../domain/item.ts';
import type { Prediction, Verdict } from '../domain/judgement.ts';
import type { Rule } from '../domain/rule.ts';
import { trustOf, type Finding, type Trust } from '../domain/screening.ts';
import type { DecisionDetails } from '../store/decisions.ts';
import type { StoredVerdict } from '../store/evidence.ts';
import { isStale, type Currency } from '../store/judgements.ts';
import { realPath } from './paths.ts';
import { currency } from './projects.ts';
import type { Winnow } from './winnow.ts';

/** An item with all that the judges have said of it. */
export interface Reviewed {
  readonly item: Item;
  readonly standing: Standing;
  /** The model's answer, whether or not it is what filed the item. */
  readonly verdict: StoredVerdict | null;
  readonly prediction: Prediction | null;
  /** Those of the project's present criteria. */
  readonly rules: readonly Rule[];
  /** Null until the item has been screened. */
  readonly trust: Trust | null;
  readonly findings: readonly Finding[];
  /** The bounds under which the learner filed an item that no model has read. */
  readonly audit: Audit | null;
  readonly stale: boolean;
  readonly done: boolean;
  /** The owner's own. Empty where there is none. */
  readonly note: string;
  readonly decidedAt: number | null;
  /** The rule that the decision in force names. */
  readonly decisionRule: string | null;
  /** Set where the text has changed since the last decision, which is then not in force. */
  readonly previousVerdict: Verdict | null;
  /** The decisions that disagree, and so keep the item in Unsure. Empty where there is no conflict. */
  readonly conflict: readonly Decision[];
  /** Oldest first, with those that were undone. */
  readonly history: readonly Decision[];
  /** The version of the criteria that the deciding judge went by. */
  readonly briefVersion: number;
  /** Set where this is a further record of a paper, and shows the standing of that item. */
  readonly leaderId: number | null;
}

/** With a broken configuration nothing can be called stale, and items can still be read and decided. */
function knownCurrency(winnow: Winnow, projectId: number): Currency | null {
  try {
    return currency(winnow, winnow.store.projects.get(projectId));
  } catch (error) {
    if (error instanceof UsageError) return null;
    throw error;
  }
}

/** In the order asked for, without any that the project does not have. */
export function review(winnow: Winnow, projectId: number, ids: readonly number[]): Reviewed[] {
  const current = knownCurrency(winnow, projectId);
  const { version, criteria } = winnow.store.projects.get(projectId);
  const { rules } = parseCriteria(criteria);
  const own = winnow.store.judgements.evidence(ids);
  const leaders = winnow.store.judgements.evidence([...own.values()].flatMap(({ leaderId }) => leaderId ?? []));
  const notes = winnow.store.notes.load(ids);
  const histories = winnow.store.decisions.loadHistories(ids);
  const found = winnow.store.screenings.findings(ids);
  return winnow.store.items.load(ids).flatMap((item) => {
    const record = own.get(item.id);
    if (!record || item.projectId !== projectId) return [];
    const leader = leaders.get(record.leaderId ?? 0) ?? record;
    // A copy that is flagged cannot borrow its leader's trust.
    const known = { ...leader, trust: record.trust === 'benign' ? leader.trust : record.trust };
    const { trust, prediction, done, decidedAt, decision } = known;
    const verdict = trust === 'malicious' ? null : known.verdict;
    const { audit } = known;
    const history = histories.get(item.id) ?? [];
    const { current: inForce, conflict, previousVerdict } = resolveDecisions(history);
    const basis = decision || known.fieldOutcome.verdict ? null : (verdict ?? audit);
    const stale = !!basis && !!current && isStale(basis, current);
    return [
      {
        item,
        standing: standingOf(known),
        verdict,
        prediction,
        rules,
        trust,
        findings: found.get(item.id) ?? [],
        audit: decision ? null : audit,
        stale,
        done,
        note: notes.get(item.id) ?? '',
        decidedAt,
        decisionRule: conflict.length > 0 ? null : (inForce?.rule ?? null),
        previousVerdict,
        conflict,
        history,
        briefVersion: known.decidedUnder ?? verdict?.briefVersion ?? version,
        leaderId: record.leaderId,
      },
    ];
  });
}

/** A row for each occurrence: its own record and findings, with the standing of its item. */
export function reviewOccurrences(winnow: Winnow, projectId: number, occurrenceIds: readonly number[]): Reviewed[] {
  const { items, screenings } = winnow.store;
  const records = items.loadOccurrences(occurrenceIds);
  const ids = [...new Set(records.map(({ id }) => id))];
  const allRows = review(winnow, projectId, [...new Set([...ids, ...items.leadersOf(ids)])]);
  const rows = new Map(allRows.map((row) => [row.item.id, row]));
  const found = screenings.loadOccurrenceFindings(occurrenceIds);
  return records.flatMap((item) => {
    const row = rows.get(item.id);
    if (!row) return [];
    const leaderId = row.leaderId ?? item.id;
    const findings = found.get(item.occurrenceId) ?? [];
    const ownTrust = item.revisionId === row.item.revisionId ? 'benign' : trustOf(findings);
    const isDisplayed = rows.get(leaderId)?.item.revisionId === item.revisionId;
    const trust = ownTrust === 'benign' ? row.trust : ownTrust;
    return [{ ...row, item, findings, trust, leaderId: isDisplayed ? null : leaderId }];
  });
}

export function allIds({ store }: Winnow, projectId: number): number[] {
  return store.items.leaders(projectId);
}

/** The other records of the paper that an item stands for. */
export function duplicatesOf({ store }: Winnow, id: number): Item[] {
  return store.items.loadOccurrences(store.items.listDuplicateOccurrenceIds(id));
}

const KEYS_LISTED = 5;

/** Finds items by the ids or keys that rows show. It refuses the whole list over one that is unknown or ambiguous. */
export function idsShownAs({ store }: Winnow, projectId: number, shown: readonly string[], source?: string): number[] {
  const from = source === undefined ? '' : ` from ${source}`;
  const isFromSource = (named: string): boolean =>
    source === undefined || named === source || (isAbsolute(named) && realPath(named) === realPath(source));
  return shown.map((id) => {
    const named = store.items.named(projectId, id).filter((match) => isFromSource(match.source));
    const present = named.filter(({ isSuperseded }) => !isSuperseded);
    const matches = present.length > 0 ? present : named;
    const [found, ...others] = new Set(matches.map((match) => match.id));
    if (found === undefined)
      throw new UsageError(`The project has no item with the id "${id}"${from}. Nothing was changed.`);
    if (others.length > 0) {
      const keys = matches.slice(-KEYS_LISTED).map(({ key }) => key);
      const bySource = new Set(matches.map((match) => match.source)).size > 1 ? 'Add --source, or give' : 'Give';
      throw new UsageError(
        `The id "${id}" is ambiguous: ${others.length + 1} items${from} have it. ${bySource} a row's item_key; ` +
          `the latest are ${keys.join(', ')}, newest last. Nothing was changed.`,
      );
    }
    return found;
  });
}

/** However many items it covers, it is one step for `undo`. */
export async function decide(
  winnow: Winnow,
  projectId: number,
  ids: readonly number[],
  decision: Verdict,
  { reviewer, rule, note }: DecisionDetails = {},
): Promise<void> {
  if (reviewer?.trim() === '') throw new UsageError("The reviewer's name is empty. Give a name, or leave it out.");
  const { rules } = parseCriteria(winnow.store.projects.get(projectId).criteria);
  const details = { reviewer: reviewer?.trim(), rule: rule && findRule(rules, rule).name, note: note?.trim() };
  await winnow.store.decisions.decide(projectId, ids, decision, details);
  winnow.events.emit('taught', projectId);
}

/** Makes two items one, with the text of `targetId` and the notes, decisions and audit draws of both. */
export function mergeItems(winnow: Winnow, projectId: number, targetId: number, otherId: number): void {
  const [target, other] = review(winnow, projectId, winnow.store.items.leadersOf([targetId, otherId]));
  if (!target || !other) throw new UsageError('One of those items no longer exists.');
  if (target.item.id === other.item.id) return;
  if ((target.trust ?? 'benign') !== (other.trust ?? 'benign'))
    throw new UsageError('A flagged item cannot be merged with an unflagged one.');
  winnow.store.merges.merge(target.item.id, other.item.id);
  winnow.events.emit('work', projectId);
}

/** Reverses the merge of `id`. Decisions that were made since stay with the item that it was merged into. */
export function splitItem(winnow: Winnow, projectId: number, id: number): void {
  if (review(winnow, projectId, [id]).length === 0 || !winnow.store.merges.split(id))
    throw new UsageError('That item is not merged into another that has a record of its own.');
  winnow.events.emit('work', projectId);
}

export async function markDone(
  winnow: Winnow,
  projectId: number,
  ids: readonly number[],
  done: boolean,
): Promise<void> {
  await winnow.store.decisions.markDone(projectId, ids, done);
  winnow.events.emit('changed');
}

/** Returns the items that the step had touched: none where there was nothing to undo. */
export async function undo(winnow: Winnow, projectId: number): Promise<number[]> {
  const ids = await winnow.store.decisions.undo(projectId);
  winnow.events.emit('taught', projectId);
  return ids;
}

/** Starts `work` once no decision or undo is half written. A large one lets the process go on meanwhile. */
export function inTurn<Result>({ store }: Winnow, work: () => Result | Promise<Result>): Promise<Result> {
  return store.inTurn(work);
}

export function markConfidential(winnow: Winnow, projectId: number, ids: readonly number[]): void {
  winnow.store.items.markConfidential(ids);
  winnow.events.emit('work', projectId);
}
