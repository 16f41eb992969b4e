import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { BackendUnreachable } from '../errors.ts';

/** How long a busy server is waited for before a fallback is tried, or the run pauses. */
const PATIENCE_MS = 30_000;

/** The delay that a Retry-After header asks for, in seconds or as a date. Zero where it is absent or invalid. */
export function parseRetryAfterMs(header: string | null): number {
  const delayMs = /^[\d.]+$/u.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return delayMs > 0 ? delayMs : 0;
}

/** HTTP 429 or 503: the same request may succeed shortly. */
export class ServerBusy extends BackendUnreachable {
  readonly waitMs: number;

  constructor(message: string, retryAfter: string | null) {
    super(message);
    this.waitMs = parseRetryAfterMs(retryAfter);
  }
}

/** Repeats `send` after growing, random pauses, and no sooner than the server asks. */
export function whileBusy<Result>(
  send: () => Promise<Result>,
  signal: AbortSignal,
  onRetry?: () => void,
): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  return pRetry(send, {
    retries: Infinity,
    minTimeout: 250,
    maxTimeout: 5000,
    randomize: true,
    signal,
    async shouldRetry({ error }) {
      if (!(error instanceof ServerBusy) || Date.now() + error.waitMs > deadline) return false;
      await sleep(error.waitMs, null, { signal });
      onRetry?.();
      return true;
    },
  });
}
