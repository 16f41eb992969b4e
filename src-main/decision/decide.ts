import type { FieldOutcome, ModelVerdict, Prediction, Verdict } from '../domain/judgement.ts';
import { sigmoid } from '../domain/numbers.ts';
import type { RuleScore } from '../domain/rule.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { combineScores, DEFAULT_CALIBRATION, REJECT_CUTOFF } from './calibration.ts';
import { findDecisiveScore } from './model-score.ts';

/** What the scores say of an item, before the screen and the owner are heard. */
export interface Classification {
  readonly queue: Verdict;
  /** The likelier side, also in Unsure, unless a model or a field rule stated `unsure`. */
  readonly verdict: Verdict;
  readonly acceptProbability: number;
  readonly confidence: number;
  readonly rule: string | null;
  readonly reason: UntrustedText;
}

/** The raw log-odds that a rule which a field satisfies stands in with. */
const SATISFIED_LOG_ODDS = 8;
/** Raw log-odds from which an exclude rule is named as the reason for a rejection. */
const NAMED_EXCLUSION_LOG_ODDS = 4;

function classifyLogOdds(logOdds: number): Pick<Classification, 'acceptProbability' | 'confidence'> & {
  verdict: 'accept' | 'reject';
} {
  const acceptProbability = sigmoid(logOdds);
  return {
    verdict: logOdds >= 0 ? 'accept' : 'reject',
    acceptProbability,
    confidence: Math.max(acceptProbability, 1 - acceptProbability),
  };
}

/** Names the rule that decides `verdict`. An item that only lacks an include rule has none. */
function explainScores(
  scores: readonly RuleScore[],
  verdict: 'accept' | 'reject',
  isCertain: boolean,
): { rule: string | null; reason: string } {
  const [include, require, exclude] = (['include', 'require', 'exclude'] as const).map((effect) =>
    findDecisiveScore(scores, effect),
  );
  const describe = (rule: RuleScore | undefined, phrase: string): { rule: string | null; reason: string } => ({
    rule: rule?.name ?? null,
    reason: isCertain ? `${phrase.charAt(0).toUpperCase()}${phrase.slice(1)}.` : `Probably ${phrase}.`,
  });
  const match = include ?? require;
  if (verdict === 'accept') return describe(match, match ? `matches “${match.name}”` : 'matches no exclude rule');
  if (exclude && (!match || exclude.logOdds >= NAMED_EXCLUSION_LOG_ODDS))
    return describe(exclude, `excluded by “${exclude.name}”`);
  if (require && require.logOdds < (include?.logOdds ?? Infinity))
    return describe(require, `does not meet “${require.name}”`);
  const isSole = scores.filter(({ effect }) => effect === 'include').length === 1;
  return describe(undefined, include && isSole ? `does not match “${include.name}”` : 'matches no include rule');
}

/** The model's own verdict from its scores, with the default calibration and no learner. */
export function decideByModel(
  ruleScores: readonly RuleScore[],
): Pick<ModelVerdict, 'confidence' | 'rule'> & { verdict: 'accept' | 'reject'; reason: string } {
  const evidence = { ruleScores, verdict: 'unsure', confidence: 0, weak: false } as const;
  const { verdict, confidence } = classifyLogOdds(combineScores(evidence, 0, DEFAULT_CALIBRATION));
  return { verdict, confidence, ...explainScores(ruleScores, verdict, true) };
}

export function classifyByField({ verdict, rule }: FieldOutcome & { verdict: Verdict }): Classification {
  const reasons = {
    accept: rule === null ? 'No field rule excludes it.' : `Matches “${rule}”.`,
    reject: rule === null ? 'Matches no include rule.' : `Ruled out by “${rule}”.`,
    unsure: 'It lacks a field that the rules compare.',
  };
  const acceptProbability = { accept: 1, reject: 0, unsure: 0.5 }[verdict];
  const confidence = Math.max(acceptProbability, 1 - acceptProbability);
  return { queue: verdict, verdict, acceptProbability, confidence, rule, reason: new UntrustedText(reasons[verdict]) };
}

/** For an item that the model has not read. `includedBy` is an include rule that one of its fields satisfies. */
export function classifyByLearner(prediction: Prediction, includedBy: string | null): Classification {
  const { isConfident, rule, reason } = prediction;
  if (includedBy !== null && prediction.logOdds < 0) {
    const matched = new UntrustedText(`Matches “${includedBy}”. The other rules need the model.`);
    return { ...classifyLogOdds(0), queue: 'unsure', rule: includedBy, reason: matched };
  }
  const side = classifyLogOdds(prediction.logOdds);
  return { ...side, queue: isConfident ? side.verdict : 'unsure', rule, reason: new UntrustedText(reason) };
}

/** For an item that the model has read: its scores and the learner's, weighed by the calibration. */
export function classifyByModel(
  model: ModelVerdict,
  prediction: Prediction | null,
  includedBy: string | null,
): Classification {
  const calibration = prediction?.calibration ?? DEFAULT_CALIBRATION;
  const satisfied =
    includedBy === null ? [] : [{ name: includedBy, effect: 'include', logOdds: SATISFIED_LOG_ODDS } as const];
  const ruleScores = model.ruleScores && [...model.ruleScores, ...satisfied];
  const logOdds = combineScores({ ...model, ruleScores }, prediction?.logOdds ?? 0, calibration);
  const side = classifyLogOdds(logOdds);
  // Reading stops at the first piece that is not rejected, so any other verdict leaves part of a long item unread.
  const isFullyRead = !model.partlyRead || model.verdict === 'reject';
  const isBeyondCutoff = logOdds > calibration.acceptCutoff || (logOdds < REJECT_CUTOFF && isFullyRead);
  const isFiled = isBeyondCutoff && !model.doubtful && model.verdict !== 'unsure';
  const queue = isFiled ? side.verdict : 'unsure';
  if (!ruleScores) {
    const { verdict, confidence, rule, reason } = model;
    if (!isFiled || side.verdict === verdict) return { ...side, queue, verdict, confidence, rule, reason };
    const overruled = new UntrustedText(`The model said ${verdict}, but you ${side.verdict} items like this one.`);
    return { ...side, queue, rule: null, reason: overruled };
  }
  const { rule, reason } = explainScores(ruleScores, side.verdict, isFiled);
  return { ...side, queue, rule, reason: model.alarm === null ? new UntrustedText(reason) : model.reason };
}

/** The probability that one rule applies, on the dataset's own scale. */
export function computeRuleProbability({ effect, logOdds }: RuleScore, prediction: Prediction | null): number {
  const { match } = prediction?.calibration ?? DEFAULT_CALIBRATION;
  const threshold = effect === 'exclude' ? NAMED_EXCLUSION_LOG_ODDS : match.threshold;
  return sigmoid(DEFAULT_CALIBRATION.match.slope * (logOdds - threshold));
}
