import { evaluateFieldRules } from '../criteria/record-fields.ts';
import { parseCriteria } from '../criteria/rules.ts';
import { computeRuleProbability } from '../decision/decide.ts';
import { resolveFieldRules } from '../decision/field-outcome.ts';
import type { Standing } from '../decision/standing.ts';
import { UsageError } from '../domain/errors.ts';
import type { ModelVerdict, Prediction } from '../domain/judgement.ts';
import type { Project } from '../domain/project.ts';
import type { SourceRecord } from '../domain/record.ts';
import type { Passage, Rule } from '../domain/rule.ts';
import type { Finding } from '../domain/screening.ts';
import { blanked } from '../screen/blank.ts';
import { findPassageByWords, listPassages, type QuotedPassage } from '../triage/evidence.ts';
import { explain } from '../triage/explanation.ts';
import type { UntrustedText } from '../untrusted/untrusted-text.ts';
import { batches } from './batches.ts';
import { askingAbout } from './judging.ts';
import type { ListQuery } from './lists.ts';
import type { Winnow } from './winnow.ts';

const FIELD_BATCH_SIZE = 200;

/** The part of a reviewed item, or of a tried text, that its rules are shown from. */
export interface RuleRow {
  readonly item: SourceRecord;
  readonly rules: readonly Rule[];
  readonly standing: Standing;
  readonly verdict: (ModelVerdict & { readonly passages?: Readonly<Record<string, Passage>> | null }) | null;
  readonly prediction?: Prediction | null;
  readonly findings: readonly Finding[];
}

export interface RuleResult extends Pick<Rule, 'name' | 'effect'> {
  readonly isFieldRule: boolean;
  /** That the rule applies. Null where the model has not scored it, or the record lacks the field. */
  readonly probability: number | null;
}

export function listRuleResults({ item, rules, verdict, prediction = null }: RuleRow): RuleResult[] {
  const fieldResults = evaluateFieldRules(rules, item);
  return rules.map(({ name, effect, condition }, index) => {
    const score = verdict?.ruleScores?.find((each) => each.name === name && each.effect === effect);
    const holds = fieldResults[index] ?? null;
    const probability = holds === null ? score && computeRuleProbability(score, prediction) : Number(holds);
    return { name, effect, isFieldRule: !!condition, probability: probability ?? null };
  });
}

/** The passage closest to the deciding rule: by meaning where the embedder has compared them, and else by words. */
export function findRowEvidence({ item, rules, standing, verdict, findings }: RuleRow): QuotedPassage | null {
  const rule = rules.find(({ name }) => name === standing.rule);
  if (!rule || rule.condition) return null;
  const passages = listPassages(item, findings);
  const stored = verdict?.passages?.[rule.text];
  return (
    passages.find(({ place, start, end }) => place === stored?.place && start === stored.start && end === stored.end) ??
    findPassageByWords(passages, rule.text)
  );
}

/** Evaluates the project's field rules on each item whose fields or criteria have changed. */
export async function applyFieldRules({ store, events }: Winnow, project: Project, signal: AbortSignal): Promise<void> {
  const { rules } = parseCriteria(project.criteria);
  const unmatched = new Set(rules.filter(({ condition }) => condition));
  const outdatedIds = store.predictions.listOutdatedFieldOutcomes(project.id, project.version, unmatched.size > 0);
  for await (const ids of batches(outdatedIds, FIELD_BATCH_SIZE, signal)) {
    const outcomes = store.items.load(ids).map((item) => {
      const results = evaluateFieldRules(rules, item);
      for (const [index, rule] of rules.entries()) if (results[index] !== null) unmatched.delete(rule);
      return [item.id, resolveFieldRules(rules, results)] as const;
    });
    store.predictions.saveFieldOutcomes(outcomes, project.version);
    events.emit('changed');
  }
  for (const { name, condition } of outdatedIds.length > 0 ? unmatched : []) {
    events.emit(
      'notice',
      `The rule "${name}" settled nothing: these records have no comparable field "${condition?.field ?? ''}". ` +
        'Correct the name, or write the rule in words so that the model reads it.',
    );
  }
}

/** Most frequent first. */
export function countByRule(
  { store }: Winnow,
  projectId: number,
  query: ListQuery,
): { rule: string | null; count: number }[] {
  return store.lists.countByRule(projectId, query);
}

/** Asks the model for a written explanation of one item. */
export function explainItem(
  winnow: Winnow,
  projectId: number,
  id: number,
  signal: AbortSignal,
): Promise<UntrustedText> {
  const { store, router } = winnow;
  const { criteria, noModel } = store.projects.get(projectId);
  const [item] = store.items.load([id]);
  const trust = store.judgements.evidence([id]).get(id)?.trust ?? null;
  if (item?.projectId !== projectId) throw new UsageError('That item no longer exists.');
  if (noModel)
    throw new UsageError('This project has its language model turned off. Turn it on to get an explanation.');
  if (trust === null || trust === 'malicious')
    throw new UsageError('No model is shown an item that is in Quarantine or has not been screened yet.');
  const redacted = blanked(item, store.screenings.findings([id]).get(id) ?? []);
  return explain(router.ask, criteria, redacted, askingAbout(winnow, id, signal));
}
