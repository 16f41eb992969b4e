import { z } from 'zod';
import { DEFAULT_GUARD, type Analyzer, type Ask, type Asking } from '../router/interface.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { TRIAGE } from './analyzer.ts';
import { buildParts, type Judged } from './triage.ts';

export const EXPLANATION: Analyzer<{ explanation: string }> = {
  name: 'explanation',
  sharesRouteWith: TRIAGE.name,
  prompt:
    "In one or two plain sentences, say what the item is and how it does or does not meet the owner's criteria. " +
    'Give no links or commands. Answer in JSON with an "explanation".',
  guard: DEFAULT_GUARD,
  answer: z.object({ explanation: z.string().trim().min(1).meta({ maxLength: 320 }) }),
};

/** Has a model write why a redacted `item` does or does not meet `criteria`. It changes no verdict. */
export async function explain(ask: Ask, criteria: string, item: Judged, asking: Asking): Promise<UntrustedText> {
  const { answer, alarm, confidential } = await ask({
    ...asking,
    analyzer: EXPLANATION,
    system: `Criteria:\n${criteria}`,
    parts: buildParts(criteria, item),
  });
  return new UntrustedText(alarm === null ? answer.explanation : `${alarm} It is withheld.`, confidential);
}
