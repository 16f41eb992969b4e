export interface UsageCounts {
  readonly calls: number;
  readonly tokensIn: number;
  readonly tokensOut: number;
  readonly badAnswers: number;
  /** Counted against the backend that was escalated to. */
  readonly escalations: number;
  readonly cacheHits: number;
}

export const NO_USAGE: UsageCounts = {
  calls: 0,
  tokensIn: 0,
  tokensOut: 0,
  badAnswers: 0,
  escalations: 0,
  cacheHits: 0,
};

export interface UsageRow extends UsageCounts {
  readonly analyzer: string;
  readonly backend: string;
}

/** Takes names and numbers only, so it can hold no item text. */
export interface Ledger {
  record(analyzer: string, backend: string, counts: Partial<UsageCounts>): void;
}

export interface AnswerCache {
  get(key: string): string | undefined;
  put(key: string, analyzer: string, entry: string): void;
}

/** For measuring a model, which must answer every question itself. */
export const NO_CACHE: AnswerCache = { get: () => undefined, put: () => {} };

/** A backend that was sent text, as it was configured at the time. */
export interface Destination {
  /** An analyzer's name, or `embedder`. */
  readonly analyzer: string;
  readonly backend: string;
  /** Empty for a model in Winnow's own process. */
  readonly url: string;
  readonly locality: string;
}
