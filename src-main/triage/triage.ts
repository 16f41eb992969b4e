import type { Overrides } from '../config/config.ts';
import { describeMentionedFields } from '../criteria/record-fields.ts';
import { parseCriteria } from '../criteria/rules.ts';
import { decideByModel } from '../decision/decide.ts';
import { UsageError } from '../domain/errors.ts';
import { readableText } from '../domain/item.ts';
import type { ModelVerdict } from '../domain/judgement.ts';
import type { Brief } from '../domain/project.ts';
import type { SourceRecord } from '../domain/record.ts';
import type { Rule, RuleScore } from '../domain/rule.ts';
import type { Asking, Part, Reply, Score, Scores, ScoringRequest } from '../router/interface.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { TRIAGE, type TriageAnswer } from './analyzer.ts';
import { condense } from './condense.ts';
import { countSharedStems } from './evidence.ts';
import { EXAMPLES, formatQuestion, splitAlternatives } from './questions.ts';
import { tidyReason } from './reason.ts';

const MAX_FURTHER_PIECES = 8;

export type Judged = Pick<SourceRecord, 'title' | 'text' | 'source' | 'sender' | 'fields'>;

export function overridesOf({ prompt, guard }: Brief): Overrides {
  return { prompt: prompt ?? undefined, guard: guard ?? undefined };
}

function listModelRules(criteria: string): Rule[] {
  return parseCriteria(criteria).rules.filter(({ condition }) => !condition);
}

function listQuestions({ text, effect }: Rule): string[] {
  return (effect === 'exclude' ? [text] : splitAlternatives(text)).map(formatQuestion);
}

/** Gives each rule the highest score of its questions. `logOdds` is in the order of the questions. */
function labelScores(rules: readonly Rule[], logOdds: readonly number[]): RuleScore[] {
  const remaining = [...logOdds];
  return rules.map((rule) => ({
    name: rule.name,
    effect: rule.effect,
    logOdds: Math.max(...listQuestions(rule).map(() => remaining.shift() ?? 0)),
  }));
}

/** The item and its source. Of the path only the file name goes: a directory may spell out an earlier verdict. */
export function buildParts(criteria: string, item: Judged, text = readableText(item).map(condense)): [Part, Part] {
  const source = [
    item.sender.map((sender) => sender && `From: ${sender}`),
    describeMentionedFields(listModelRules(criteria), item),
    item.source.map((path) => `File: ${path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)}`),
  ];
  return [
    { label: 'item', text },
    { label: 'source', text: UntrustedText.join(source, '\n') },
  ];
}

export function buildScoringRequest(
  brief: Brief,
  item: Judged,
  asking: Asking,
  text?: UntrustedText,
): ScoringRequest<TriageAnswer> {
  const rules = listModelRules(brief.criteria);
  if (rules.length === 0)
    throw new UsageError('These criteria hold only field rules, so there is nothing to ask a model.');
  return {
    ...asking,
    analyzer: TRIAGE,
    overrides: overridesOf(brief),
    system: `Criteria:\n${brief.criteria}`,
    examples: EXAMPLES,
    parts: buildParts(brief.criteria, item, text),
    questions: rules.flatMap(listQuestions),
    computeConfidence: (logOdds) => decideByModel(labelScores(rules, logOdds)).confidence,
  };
}

type PieceResult = Omit<Reply<unknown>, 'answer'> & TriageAnswer & Pick<ModelVerdict, 'ruleScores' | 'rule'>;

/** A stated verdict names no rule, so the one on its side that shares most words with the item stands in. */
function guessRule(rules: readonly Rule[], item: Judged, { verdict, reason }: TriageAnswer): string | null {
  const candidates = rules.filter(({ effect }) => verdict === (effect === 'exclude' ? 'reject' : 'accept'));
  const text = readableText(item).map((plain) => `${reason}\n${plain}`);
  const counts = candidates.map((rule) => countSharedStems(text, `${rule.name} ${rule.text}`));
  const best = Math.max(0, ...counts);
  const isImplied = verdict === 'accept' && candidates.length === 1;
  return best > 0 || isImplied ? (candidates[counts.indexOf(best)]?.name ?? null) : null;
}

function toPieceResult(
  rules: readonly Rule[],
  item: Judged,
  { answer, ...reply }: Reply<Scores | TriageAnswer>,
): PieceResult {
  if (!('logOdds' in answer))
    return {
      ...reply,
      ...answer,
      reason: tidyReason(answer.reason),
      ruleScores: null,
      rule: guessRule(rules, item, answer),
    };
  const ruleScores = labelScores(rules, answer.logOdds);
  return { ...reply, ...decideByModel(ruleScores), ruleScores };
}

function isRejection({ verdict, underConfident }: PieceResult): boolean {
  return verdict === 'reject' && !underConfident;
}

/** The model's scores for one item. A long item is rejected only once every piece of it has been. */
export async function triage(score: Score, brief: Brief, item: Judged, asking: Asking): Promise<ModelVerdict> {
  const rules = listModelRules(brief.criteria);
  const scorePiece = async (text?: UntrustedText): Promise<PieceResult> =>
    toPieceResult(rules, item, await score(buildScoringRequest(brief, item, asking, text)));
  const first = await scorePiece();
  const pieces = [first];
  let last = first;
  while (isRejection(last) && last.unread.length > 0 && pieces.length <= MAX_FURTHER_PIECES) {
    last = await scorePiece(last.unread);
    pieces.push(last);
  }
  const isDisputed = isRejection(first) && (!isRejection(last) || last.unread.length > 0);
  const alarm = pieces.find((piece) => piece.alarm !== null)?.alarm ?? null;
  // Where a later piece speaks for the item, its scores and reason are the informative ones.
  const { ruleScores, rule, reason, confidential, confidence, backend, model, weightsId } = isRejection(last)
    ? first
    : last;
  return {
    ruleScores,
    rule,
    verdict: isDisputed ? 'unsure' : first.verdict,
    reason: new UntrustedText(alarm === null ? reason : `${alarm} It is withheld.`, confidential),
    alarm,
    confidence,
    doubtful: first.underConfident,
    partlyRead: first.unread.length > 0,
    backend,
    model,
    weightsId,
    weak: pieces.some(({ weak }) => weak),
    cached: pieces.every(({ cached }) => cached),
  };
}
