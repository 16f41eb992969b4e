import type { ChatReply } from '../backend.ts';
import { replyText } from './reply-text.ts';

/** Added to the output limit of a model that must think, since servers count its reasoning as output. */
export const REASONING_TOKENS = 1024;

export interface ServerReply extends ChatReply {
  /** The model wrote no answer, not even the start of one. */
  readonly isEmpty: boolean;
}

/** Reasoning counts as an answer only where it is JSON. */
export function isEmptyMessage(content: string | null | undefined, reasoning: string | null | undefined): boolean {
  return !content?.trim() && !replyText(null, reasoning).trimStart().startsWith('{');
}

/**
 * Some models return nothing when told not to think under a schema. The returned function repeats such a request
 * with thinking allowed, and keeps allowing it once that has produced an answer.
 */
export function createThinkingFallback(
  mustThink: boolean,
): (send: (allowThinking: boolean) => Promise<ServerReply>, onRetry?: () => void) => Promise<ChatReply> {
  let allowThinking = mustThink;
  return async (send, onRetry) => {
    const wasAllowed = allowThinking;
    const { isEmpty, ...reply } = await send(wasAllowed);
    if (!isEmpty || wasAllowed) return reply;
    onRetry?.();
    const { isEmpty: isStillEmpty, ...secondReply } = await send(true);
    allowThinking ||= !isStillEmpty;
    return secondReply;
  };
}
