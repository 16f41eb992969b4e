import { recordOf } from '../domain/record.ts';
import { AIBackendError, type Score } from '../router/interface.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { EXAM_SECTIONS } from './exam-items.ts';
import { triage } from './triage.ts';

export interface Examining {
  readonly signal: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** One set of criteria after another, so that a backend can keep the start of the prompt. */
export const EXAM: readonly { criteria: string; text: string; expected: 'accept' | 'reject' }[] = EXAM_SECTIONS.flatMap(
  (section) =>
    (['accept', 'reject'] as const).flatMap((expected) =>
      section[expected].map((text) => ({ criteria: section.criteria, text, expected })),
    ),
);

/** Asks about every item. With no usable answer at all it throws, since the server is then likelier at fault. */
export async function sitExam(
  score: Score,
  { signal, onProgress }: Examining,
): Promise<{ items: number; score: number; badAnswers: number }> {
  const faults: AIBackendError[] = [];
  let right = 0;
  let done = 0;
  await Promise.all(
    EXAM.map(async ({ criteria, text, expected }) => {
      try {
        const item = recordOf(new UntrustedText(text), 'items.txt');
        // A signal each, because one warns of a leak past ten listeners.
        const asking = { signal: AbortSignal.any([signal]) };
        const { verdict } = await triage(score, { criteria, prompt: null, guard: null }, item, asking);
        right += +(verdict === expected);
      } catch (error) {
        if (!(error instanceof AIBackendError)) throw error;
        faults.push(error);
      }
      done += 1;
      onProgress?.(done, EXAM.length);
    }),
  );
  if (faults.length === EXAM.length) throw faults[0];
  return { items: EXAM.length, score: right / EXAM.length, badAnswers: faults.length };
}
