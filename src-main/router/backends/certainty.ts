import { z } from 'zod';
import { answerFields, decidingField } from './answer-fields.ts';

/** The most that Ollama and vLLM give. */
export const TOP_LOGPROBS = 20;

/** Below this, the model wanted to write something else, and the schema made the choice for it. */
const LEAST_MASS = 0.5;

const scored = z.object({ token: z.string(), logprob: z.number() });
const logprobsShape = z.array(scored.extend({ top_logprobs: z.array(scored).default([]) }));

function matchValue(fieldName: string): RegExp {
  return new RegExp(String.raw`[{,]\s*${RegExp.escape(JSON.stringify(fieldName))}\s*:\s*"([^"]*)"`, 'du');
}

/**
 * The chosen enum value's share among all the values, from a server's log probabilities. Most servers report these
 * from before the schema's mask, so it is undefined unless they show the choice being made.
 */
export function certaintyOf(logprobs: unknown, text: string, schema: Record<string, unknown>): number | undefined {
  const tokens = logprobsShape.safeParse(logprobs).data;
  const field = decidingField(answerFields(schema).filter(({ name }) => matchValue(name).test(text)));
  if (!tokens || !field?.enum) return undefined;

  const key = matchValue(field.name);
  const written = tokens.map(({ token }) => token).join('');
  const found = key.exec(written);
  const [start] = found?.indices?.[1] ?? [];
  const chosen = found?.[1];
  if (start === undefined || chosen !== key.exec(text)?.[1]) return undefined;

  let end = 0;
  const deciding = tokens.find(({ token }) => (end += token.length) > start);
  // A server that lists no alternatives says nothing about them.
  if (!deciding || deciding.top_logprobs.length < 2) return undefined;
  const lead = written.slice(end - deciding.token.length, start);
  const values = field.enum;
  const valuesOpenedBy = (token: string): string[] => {
    const opening = token.startsWith(lead) ? token.slice(lead.length).trimStart().toLowerCase() : '';
    return values.filter((value) => opening && `${value.toLowerCase()}"`.startsWith(opening.replace(/".*/su, '"')));
  };
  if (valuesOpenedBy(deciding.token).length !== 1) return undefined;

  const isListed = deciding.top_logprobs.some(({ token }) => token === deciding.token);
  let chosenMass = 0;
  let mass = 0;
  for (const { token, logprob } of [...deciding.top_logprobs, ...(isListed ? [] : [deciding])]) {
    const opened = valuesOpenedBy(token);
    if (opened.length > 0) mass += Math.exp(logprob);
    if (opened.length === 1 && opened[0] === chosen) chosenMass += Math.exp(logprob);
  }
  return mass >= LEAST_MASS ? chosenMass / mass : undefined;
}
