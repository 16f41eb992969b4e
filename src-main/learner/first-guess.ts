import { averaged, clamp, mean, quantile, scrambled, soften, standardise } from '../domain/numbers.ts';
import { fitAndScore, type Example } from './logistic.ts';
import { kindEvidence } from './two-kinds.ts';
import { plainEvidence, type Side, type Witness, type Witnesses } from './witnesses.ts';

/** One entry for each row in every list. */
export interface Guess {
  readonly logOdds: Float32Array;
  /** Whether there are grounds to file the row on that side, if the odds are long enough too. */
  readonly mayAccept: readonly boolean[];
  readonly mayReject: readonly boolean[];
}

/** The pile counts for nothing up to the first size, and in full from the second. */
const PILE_SIZES = [10, 30] as const;
const LARGEST_SAMPLE = 5000;
/** What each piece of evidence is worth, in log odds. */
const WORTH = { standing: 1.25, plain: 0.25, kind: 2 };
/** How many deviations from the pile's mean the line lies, towards what the criteria name: usually the smaller part. */
const NAMED_IS_RARER = 0.5;
/** Where the line lies when the unwanted items are a few that stand out, as spam does in an inbox. */
const LINE_AMONG_FEW_REJECTS = -1.25;
/** How many deviations past the line each witness must put an item, to agree that it is filed. */
const AGREEMENT = 0.5;
/** The nearness of an item that plainly is what a clause describes, that may well be, that has little to do with it, and nothing. */
const NEARNESS = { match: 0.35, close: 0.3, remote: 0.2, unrelated: 0.1 };
/** The share of a dataset from which its accepts are too many to be mostly near misses. */
const MAJORITY_SHARE = 0.7;
/** How much nearer to the unwanted clauses than to the wanted ones its words must place an item. */
const NEARER = 0.05;
/** Distinct words and pairs in a text of about sixty words, which is long enough to state its subject. */
const LONG_TEXT = 100;
/** The evidence of an item's kind that is grounds to file it. It is high, as one subject can pass for two kinds. */
const PLAIN_KIND = 0.9;

export function firstGuess(witnesses: Witnesses, teachers: readonly number[]): Guess {
  const { words, meaning } = witnesses;
  const sample = scrambled(teachers).slice(0, LARGEST_SAMPLE);
  const byWords = plainEvidence(words);
  const plain = meaning ? plainEvidence(meaning).map((logOdds, row) => logOdds + byWords[row]! / 2) : byWords;
  const order = standardise(plain, sample);
  const rejectable = groundsToReject(witnesses, sample);
  const trust = clamp((teachers.length - PILE_SIZES[0]) / (PILE_SIZES[1] - PILE_SIZES[0]), 0, 1);
  const alone = plain.map((logOdds) => soften(logOdds, 3));
  if (trust === 0 || order.every((place) => place === 0)) {
    return { logOdds: alone, mayAccept: rejectable.map(() => false), mayReject: rejectable };
  }

  const examples = extremes(order, sample);
  const accounts = (meaning ? [words, meaning] : [words]).map((witness) => account(witness, examples, sample));
  const standing = standardise(averaged(accounts), sample);
  const kind = meaning ? kindEvidence(meaning.space, sample, order) : new Float32Array(plain.length);
  const hasTwoKinds = sample.some((row) => Math.abs(kind[row]!) > PLAIN_KIND);
  const middle = midrange(standing, sample);
  // A few items far from all the others show where the line is, whatever the criteria suggest.
  const line = hasTwoKinds ? middle : clamp(lineOf(meaning ?? words, sample), middle - 1, middle + 1);
  const agreed = (row: number, side: 1 | -1): boolean =>
    accounts.every((scores) => side * (scores[row]! - line) > AGREEMENT);
  const byKind = (row: number, side: 1 | -1): boolean => side * kind[row]! > PLAIN_KIND && side * plain[row]! > 0;
  const wanted = (row: number): number => meaning?.accept?.nearness[row] ?? 0;
  const isCloseMatch = (row: number): boolean => !meaning?.accept || wanted(row) > NEARNESS.close;
  const acceptShare = mean(sample.map((row) => Number(standing[row]! > line)));
  const areRejectsFew = !wantsSubject(meaning) && acceptShare > MAJORITY_SHARE;
  return {
    logOdds: standing.map((place, row) => {
      const inPile = WORTH.standing * (place - line) + WORTH.plain * soften(plain[row]!, 2) + WORTH.kind * kind[row]!;
      return trust * inPile + (1 - trust) * alone[row]!;
    }),
    // Similarity cannot tell a match from a near miss, and near misses outnumber matches wherever accepts are rare.
    mayAccept: Array.from(
      plain,
      (_, row) => agreed(row, 1) && (byKind(row, 1) ? isCloseMatch(row) : areRejectsFew && plain[row]! > 0),
    ),
    mayReject: rejectable.map(
      (grounds, row) => agreed(row, -1) && (grounds || (byKind(row, -1) && wanted(row) < NEARNESS.unrelated)),
    ),
  };
}

/** Nearness measures a subject well. An item of a wanted kind ("personal messages") may be about anything. */
function wantsSubject(witness: Witness | null): witness is Witness & { readonly accept: Side } {
  return witness?.accept?.namesKind === false;
}

/** The quarters of the pile most and least like the criteria, each with the same weight in all. */
function extremes(order: Float32Array, sample: readonly number[]): Example[] {
  const sorted = sample.toSorted((a, b) => order[a]! - order[b]!);
  const median = order[sorted[sorted.length >> 1]!];
  const count = Math.ceil(sorted.length / 4);
  return [sorted.slice(0, count), sorted.slice(-count)].flatMap((end, side) => {
    // By words alone most items tie, and those that stand out are the only examples of their side.
    const standingOut = end.filter((row) => order[row] !== median);
    const rows = standingOut.length > 0 ? standingOut : end;
    return rows.map((row) => ({ row, target: side, cost: count / rows.length, offset: 0 }));
  });
}

/** A witness's standardised scores: two parts what it learns from `examples`, one part likeness to the criteria. */
function account(witness: Witness, examples: readonly Example[], sample: readonly number[]): Float32Array {
  const learnt = standardise(fitAndScore([{ space: witness.space, weight: 1 }], examples), sample);
  const plain = standardise(plainEvidence(witness), sample);
  return standardise(averaged([learnt, learnt, plain]), sample);
}

/** Halfway between the best and the worst, flukes aside. Unlike the mean, it stays put when one kind is rare. */
function midrange(scores: Float32Array, sample: readonly number[]): number {
  const sampled = sample.map((row) => scores[row]!);
  return (quantile(sampled, 0.02) + quantile(sampled, 0.98)) / 2;
}

/** The standing that divides accepts from rejects in a pile all of one kind. */
function lineOf(witness: Witness, sample: readonly number[]): number {
  const { accept, reject } = witness;
  const usual = accept ? NAMED_IS_RARER : -NAMED_IS_RARER;
  // Beside a wanted subject, a few plainly unwanted items say nothing about the rest.
  if (!reject || wantsSubject(witness)) return usual;
  const standard = standardise(reject.nearness, sample);
  const skew = mean(sample.map((row) => standard[row]! ** 3));
  // The upper tail of a clause that nothing resembles is noise.
  const matched = topOf(reject.nearness, sample) / NEARNESS.close;
  return usual + clamp(skew, 0, 1) * clamp(matched, 0, 1) * (LINE_AMONG_FEW_REJECTS - usual);
}

/** The nearness of the best matches, flukes aside. */
function topOf(nearness: Float32Array, sample: readonly number[]): number {
  return quantile(
    sample.map((row) => nearness[row]!),
    0.95,
  );
}

/** Every pile has a bottom, even one in which everything matches, so no ground depends on an item's place. */
function groundsToReject({ words, meaning }: Witnesses, sample: readonly number[]): boolean[] {
  const nearness = (witness: Witness, side: 'accept' | 'reject', row: number): number =>
    witness[side]?.nearness[row] ?? 0;
  const nearerUnwanted = (witness: Witness, row: number): boolean =>
    nearness(witness, 'reject', row) - nearness(witness, 'accept', row) > NEARER;
  // Criteria that match nothing in the pile may just be worded unlike it.
  const distanceCounts = wantsSubject(meaning) && topOf(meaning.accept.nearness, sample) > NEARNESS.match;
  return Array.from(words.space.scales, (_, row) => {
    if (!meaning) return nearness(words, 'accept', row) <= words.related && nearness(words, 'reject', row) > 0.1;
    const wanted = nearness(meaning, 'accept', row);
    // One shared word, as in a bug report about a sales dashboard, brings an item near both sides.
    const named = nearness(meaning, 'reject', row) > Math.max(NEARNESS.close, 2 * wanted) && nearerUnwanted(words, row);
    // A short post often leaves its subject unsaid: "Last bus at six" is about the strike, and nowhere near the word.
    const unrelated = distanceCounts && wanted < NEARNESS.remote && words.space.termCount(row) > LONG_TEXT;
    return wanted < NEARNESS.close && (named || unrelated);
  });
}
