import type { Clause } from '../criteria/clauses.ts';
import { examplesOf } from './kinds.ts';
import type { Meaning } from './meanings.ts';
import type { MeaningSpace, Space, TermSpace } from './space.ts';
import { termsOf } from './terms.ts';

/** How near every row is to the clauses of one side of the criteria. */
export interface Side {
  /** Zero for unrelated texts, and about 0.4 for an item that is plainly what the clauses describe. */
  readonly nearness: Float32Array;
  /** The index of the nearest clause, or -1 where none is near. */
  readonly nearest: Int32Array;
  /** Whether a clause names a kind of text rather than a subject. */
  readonly namesKind: boolean;
}

/** One independent account of the pile: by its words, or by its meaning. A side with no clause is null. */
export interface Witness<Seen extends Space = Space> {
  readonly space: Seen;
  readonly accept: Side | null;
  readonly reject: Side | null;
  /** The nearness from which an item is about a clause. */
  readonly related: number;
}

export interface Witnesses {
  readonly words: Witness<TermSpace>;
  /** Null when going by words alone. */
  readonly meaning: Witness<MeaningSpace> | null;
}

const LOG_ODDS_PER_NEARNESS = 10;
/** Beside accept clauses, reject clauses often name near misses on the same subject, so being near one says less. */
const REJECT_WEIGHT = 0.75;

const FUNCTION_WORDS =
  /\b(an?|the|of|in|on|at|to|for|from|by|with|about|and|or|that|which|where|who|is|are|am|be|it|i|my|me|we|they|their)\b/giu;

export function byWords(space: TermSpace, clauses: readonly Clause[]): Witness<TermSpace> {
  return witness(space, clauses, 0.02, (at) => {
    const { text } = clauses[at]!;
    const terms = termsOf([text, ...examplesOf(text)].join(' ').replace(FUNCTION_WORDS, ''));
    // The first shared word says more than the fifth.
    return space.cosines(terms).map((cosine) => Math.tanh(4 * cosine) / 2);
  });
}

export function byMeaning(
  space: MeaningSpace,
  clauses: readonly Clause[],
  meanings: readonly Meaning[],
): Witness<MeaningSpace> {
  return witness(space, clauses, 0.15, (at) => {
    const { embedding, unrelated } = meanings[at]!;
    return space.cosines(embedding).map((cosine) => (cosine - unrelated) / (1 - unrelated));
  });
}

/** The log odds of accepting each row, from its likeness to the criteria and nothing else. */
export function plainEvidence({ space, accept, reject, related }: Witness): Float32Array {
  const about = (side: Side | null, row: number): number => (side ? side.nearness[row]! - related : 0);
  const weight = accept ? REJECT_WEIGHT : 1;
  return space.scales.map((_, row) => LOG_ODDS_PER_NEARNESS * (about(accept, row) - weight * about(reject, row)));
}

function witness<Seen extends Space>(
  space: Seen,
  clauses: readonly Clause[],
  related: number,
  nearnessTo: (clause: number) => Float32Array,
): Witness<Seen> {
  const rows = space.scales.length;
  /** Halfway between the nearest clause, which may be a fluke, and the mean, which blurs a list of unlike things. */
  const side = (accept: boolean): Side | null => {
    const indexes = [...clauses.keys()].filter((at) => clauses[at]!.accept === accept);
    if (indexes.length === 0) return null;
    const mean = new Float32Array(rows);
    const best = new Float32Array(rows).fill(-1);
    const nearest = new Int32Array(rows).fill(-1);
    for (const at of indexes) {
      nearnessTo(at).forEach((near, row) => {
        mean[row]! += near / indexes.length;
        if (near > best[row]! && near > related) nearest[row] = at;
        best[row] = Math.max(best[row]!, near);
      });
    }
    const namesKind = indexes.some((at) => examplesOf(clauses[at]!.text).length > 0);
    return { namesKind, nearness: mean.map((near, row) => (near + best[row]!) / 2), nearest };
  };
  return { space, accept: side(true), reject: side(false), related };
}
