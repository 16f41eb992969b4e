import { createHash } from 'node:crypto';
import { UsageError } from '../domain/errors.ts';
import { sum } from '../domain/sum.ts';
import type { Fenced } from '../untrusted/fence.ts';
import { neutralise } from '../untrusted/neutralise.ts';
import { maskSecrets } from '../untrusted/secrets.ts';
import type { UntrustedText } from '../untrusted/untrusted-text.ts';
import type { ChatMessage } from './backend.ts';
import type { Example, Part } from './interface.ts';
import { estimateTokens, lengthWithin } from './token-estimate.ts';

const FENCE_TOKENS = 48;
const TURN_TOKENS = 6;
/** What each later part may keep, however long the first is. */
const SHORT_PART_TOKENS = 48;
const LEAST_ROOM_TOKENS = 32;
/** The share of the room for an item that examples may take. */
const MAX_EXAMPLE_SHARE = 0.6;

export interface Composed {
  /** The messages for each suffix. They share their fences, so a runtime can keep that prefix. */
  readonly conversations: readonly (readonly ChatMessage[])[];
  /** Of everything in the messages but the nonces. */
  readonly digest: string;
  readonly fences: readonly Fenced[];
  /** How much of the first part, once `sendable`, was sent. */
  readonly readLength: number;
}

export interface Draft {
  readonly system: string;
  readonly examples: readonly Example[];
  readonly parts: readonly Part[];
  /** One for each request. It follows the fences, and may be empty. */
  readonly suffixes: readonly string[];
  readonly controlTokens: readonly string[];
}

/** Invisibles go first, since they could disguise a secret. */
export function sendable(text: string): string {
  return maskSecrets(neutralise(text));
}

function estimateFrameTokens(parts: readonly Part[], suffix: string): number {
  return parts.length * FENCE_TOKENS + estimateTokens(suffix) + 2 * TURN_TOKENS;
}

function estimateExampleTokens({ parts, suffix, reply }: Example): number {
  const partTokens = sum(parts, ({ text }) => text.measure(estimateTokens));
  return estimateFrameTokens(parts, suffix) + partTokens + estimateTokens(reply);
}

function formatUserTurn(fences: readonly Fenced[], suffix: string): ChatMessage {
  return { role: 'user', content: [...fences.map(({ text }) => text), suffix].filter(Boolean).join('\n\n') };
}

const renderedExamples = new WeakMap<Example, ChatMessage[]>();

/** An example keeps its first rendering, since a new nonce in it would make a runtime evaluate the whole prefix again. */
function renderExample(example: Example): ChatMessage[] {
  const messages = renderedExamples.get(example) ?? [
    formatUserTurn(
      example.parts.map(({ label, text }) => text.render(label)),
      example.suffix,
    ),
    { role: 'assistant', content: example.reply },
  ];
  renderedExamples.set(example, messages);
  return messages;
}

/** Cuts later parts first, though each keeps a short share. */
function cutParts(parts: readonly Part[], room: number): Part[] {
  const shortShare = Math.min(SHORT_PART_TOKENS, room / (2 * parts.length));
  const reserved = ({ text }: Part): number => Math.min(text.measure(estimateTokens), shortShare);
  let left = room;
  return parts.map(({ label, text }, index) => {
    const allowance = left - sum(parts.slice(index + 1), reserved);
    const [kept] = text.splitAt(text.measure((whole) => lengthWithin(whole, allowance)));
    left -= kept.measure(estimateTokens);
    return { label, text: kept };
  });
}

/** What `Composed.readLength` left out of a part. */
export function unreadOf({ text }: Part, readLength: number): UntrustedText {
  return text.map((whole) => sendable(whole).slice(readLength).trim());
}

/** Fences the parts within `budget` tokens, leaving room for the longest suffix. The system text is never cut, and examples are dropped before the item is cut short. */
export function compose(draft: Draft, budget: number): Composed {
  const { system, parts, suffixes, controlTokens } = draft;
  const frameTokens = Math.max(...suffixes.map((suffix) => estimateFrameTokens(parts, suffix)));
  const fixed = estimateTokens(system) + TURN_TOKENS + frameTokens;
  if (budget - fixed < LEAST_ROOM_TOKENS) {
    throw new UsageError(
      `The criteria, prompt and fences take about ${fixed} of the ${budget} tokens allowed, which leaves no room for an item. ` +
        'Shorten them, or raise default_input_tokens (and context_tokens, if that is smaller).',
    );
  }
  const examples = [...draft.examples];
  while (sum(examples, estimateExampleTokens) > (budget - fixed) * MAX_EXAMPLE_SHARE) examples.pop();
  const sent = cutParts(
    parts.map(({ label, text }) => ({ label, text: text.map(sendable) })),
    budget - fixed - sum(examples, estimateExampleTokens),
  );
  const fences = sent.map(({ label, text }) => text.render(label, controlTokens));
  const conversations = suffixes.map((suffix): ChatMessage[] => [
    { role: 'system', content: system },
    ...examples.flatMap(renderExample),
    formatUserTurn(fences, suffix),
  ]);
  const content = [
    system,
    examples.map(({ suffix, reply }) => suffix + reply),
    sent.map(({ label }) => label),
    fences.map(({ body }) => body),
    suffixes,
  ];
  const digest = createHash('sha256').update(JSON.stringify(content)).digest('hex');
  return { conversations, fences, digest, readLength: sent[0]?.text.length ?? 0 };
}
