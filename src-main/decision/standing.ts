import type { FieldOutcome, Judge, ModelVerdict, Prediction, Queue, Verdict } from '../domain/judgement.ts';
import type { Trust } from '../domain/screening.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { classifyByField, classifyByLearner, classifyByModel, type Classification } from './decide.ts';

/** All that is known about an item. */
export interface Evidence {
  readonly decision: Verdict | null;
  readonly decisionRule: string | null;
  /** Null until the item has been screened. */
  readonly trust: Trust | null;
  readonly fieldOutcome: FieldOutcome;
  readonly verdict: ModelVerdict | null;
  readonly prediction: Prediction | null;
  /** Whether the learner classifies the items that the model has not read. Otherwise they wait. */
  readonly learnerFiles: boolean;
  /** Set where database format 1 filed the item under an audit. */
  readonly audit: object | null;
  readonly failure: string | null;
  /** Why the item cannot be sent to the model just now. */
  readonly heldBack: string | null;
}

/** An item's queue, and the source of that decision. */
export interface Standing {
  readonly queue: Queue;
  readonly decidedBy: Judge | null;
  readonly verdict: Verdict | null;
  readonly reason: UntrustedText | null;
  readonly confidence: number | null;
  /** Also set for an item that waits, once the learner has scored it. */
  readonly acceptProbability: number | null;
  readonly rule: string | null;
  /** Classified by the learner, and not read by the model. */
  readonly provisional: boolean;
  /** In Unsure because of the screen or the monitor, whatever the verdict. */
  readonly flagged: boolean;
  readonly error: string | null;
}

const UNDECIDED = {
  decidedBy: null,
  verdict: null,
  reason: null,
  confidence: null,
  acceptProbability: null,
  rule: null,
  provisional: false,
  flagged: false,
  error: null,
} as const;

function resolveScores(evidence: Evidence): Standing {
  const { trust, fieldOutcome, verdict, prediction, learnerFiles, audit, failure, heldBack } = evidence;
  const attribute = (decidedBy: Judge, classification: Classification): Standing => ({
    ...UNDECIDED,
    ...classification,
    decidedBy,
    provisional: decidedBy === 'learner',
  });
  if (fieldOutcome.verdict !== null && trust !== null)
    return attribute('rule', classifyByField({ ...fieldOutcome, verdict: fieldOutcome.verdict }));
  if (verdict)
    return attribute(verdict.cached ? 'cache' : 'model', classifyByModel(verdict, prediction, fieldOutcome.rule));
  const byLearner = prediction && classifyByLearner(prediction, fieldOutcome.rule);
  if (byLearner && failure === null && (audit || (learnerFiles && heldBack === null)))
    return attribute('learner', byLearner);
  const acceptProbability = byLearner?.acceptProbability ?? null;
  return {
    ...UNDECIDED,
    acceptProbability,
    queue: failure === null ? 'waiting' : 'failed',
    error: failure ?? heldBack,
  };
}

/** The one function that decides an item's queue. The owner outranks the screen, and the screen every score. */
export function standingOf(evidence: Evidence): Standing {
  const { decision, decisionRule, trust, verdict } = evidence;
  const scored = resolveScores(evidence);
  if (decision) {
    const rule = decisionRule ?? (scored.verdict === decision ? scored.rule : null);
    const acceptProbability = { accept: 1, reject: 0, unsure: scored.acceptProbability }[decision];
    return { ...UNDECIDED, queue: decision, decidedBy: 'owner', verdict: decision, acceptProbability, rule };
  }
  if (trust === 'malicious') {
    const reason = new UntrustedText('It tries to instruct a model, so it was not judged.');
    return { ...UNDECIDED, queue: 'quarantine', decidedBy: 'screen', reason };
  }
  const flagged = scored.decidedBy !== null && (trust === 'suspicious' || !!verdict?.alarm);
  return flagged ? { ...scored, queue: 'unsure', flagged } : scored;
}
