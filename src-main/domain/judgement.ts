import type { UntrustedText } from '../untrusted/untrusted-text.ts';
import type { RuleScore } from './rule.ts';

export const VERDICTS = ['accept', 'reject', 'unsure'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const QUEUES = ['waiting', 'accept', 'reject', 'unsure', 'quarantine', 'failed'] as const;
export type Queue = (typeof QUEUES)[number];

export const JUDGES = ['learner', 'model', 'cache', 'rule', 'screen', 'owner'] as const;
export type Judge = (typeof JUDGES)[number];

/** Turns the model's raw scores and the learner's into the log-odds of Accept, for one dataset. */
export interface Calibration {
  readonly match: { readonly threshold: number; readonly slope: number };
  readonly exclusion: { readonly threshold: number; readonly slope: number };
  readonly modelWeight: number;
  readonly learnerWeight: number;
  readonly intercept: number;
  /** Log-odds above which an item is accepted. It rises where accepts are rare. */
  readonly acceptCutoff: number;
}

/** The learner's result for one item. */
export interface Prediction {
  /** The log-odds of Accept from the criteria alone. */
  readonly prior: number;
  /** The same after fitting to other items' labels. */
  readonly logOdds: number;
  /** Whether the learner would file the item on its own. */
  readonly isConfident: boolean;
  /** The name of the nearest rule on the predicted side. */
  readonly rule: string | null;
  /** It holds the owner's words and none of the item's. */
  readonly reason: string;
  /** From the same fit. Null until the item has been read and refitted. */
  readonly calibration: Calibration | null;
}

/** What the field rules say of one item. */
export interface FieldOutcome {
  /** Null where the model's rules must decide. */
  readonly verdict: Verdict | null;
  /** The deciding rule or, without a verdict, an include rule that is satisfied. */
  readonly rule: string | null;
}

/** What the learner and the calibration are fitted to, for one item. */
export interface TrainingLabel {
  readonly id: number;
  /** Whether the owner accepted it. Null without a decision. */
  readonly decision: boolean | null;
  readonly model: Pick<ModelVerdict, 'ruleScores' | 'verdict' | 'confidence' | 'weak'> | null;
}

/** A model's answer about an item, before the learner and the project's calibration are applied. */
export interface ModelVerdict {
  /** One for each rule that needs a model. Null where a server stated a verdict instead. */
  readonly ruleScores: readonly RuleScore[] | null;
  readonly verdict: Verdict;
  /** The name of the rule that `verdict` rests on. */
  readonly rule: string | null;
  readonly reason: UntrustedText;
  readonly confidence: number;
  /** Under the route's `min_confidence`. */
  readonly doubtful: boolean;
  readonly partlyRead: boolean;
  /** The monitor's sign that an attack worked. The reason is then withheld. */
  readonly alarm: string | null;
  readonly backend: string;
  /** The model as the configuration names it. */
  readonly model: string;
  /** Null for a verdict from database format 1. */
  readonly weightsId: string | null;
  readonly weak: boolean;
  readonly cached: boolean;
}
