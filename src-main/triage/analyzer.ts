import { z } from 'zod';
import { VERDICTS } from '../domain/judgement.ts';
import { DEFAULT_GUARD, type Analyzer } from '../router/interface.ts';
import { REASON_CHARACTERS } from './reason.ts';

/** What a server may reply with instead of answering a rule's question. A long reason is cut, not refused. */
export const TRIAGE_ANSWER = z.object({
  reason: z.string().trim().min(1).meta({ maxLength: REASON_CHARACTERS }),
  verdict: z.enum(VERDICTS),
  confidence: z.number().min(0).max(1),
});

export type TriageAnswer = z.output<typeof TRIAGE_ANSWER>;

export const TRIAGE: Analyzer<TriageAnswer> = {
  name: 'triage',
  essential: true,
  prompt: 'You sort items for their owner.',
  guard: DEFAULT_GUARD,
  answer: TRIAGE_ANSWER,
};
