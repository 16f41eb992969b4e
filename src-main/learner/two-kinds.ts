import { clamp, dot, mean, quantile, toUnit } from '../domain/numbers.ts';
import type { MeaningSpace } from './space.ts';

/** The shares of the pile that are tried as the wanted kind. */
const STARTING_SHARES = [0.15, 0.5, 0.85];
const ROUNDS = 5;
const SMALLEST_KIND = 4;

interface Split {
  /** Its product with an embedding is near 1 for the wanted kind, and near -1 for the other. */
  readonly direction: Float32Array;
  /** From 0 to 1: how unlike the kinds are, and how well the criteria tell them apart. */
  readonly strength: number;
}

/**
 * Evidence from -1 to 1 for every row, where the pile holds two unlike kinds of text and `scores` (standardised) favour
 * one. A whole kind is a surer guide than any one item's likeness to the criteria. Zero in a pile all of one kind.
 */
export function kindEvidence(space: MeaningSpace, sample: readonly number[], scores: Float32Array): Float32Array {
  const embeddings = sample.map((row) => space.embeddings[row]!);
  const sampled = sample.map((row) => scores[row]!);
  const [best] = STARTING_SHARES.flatMap((share) => splitFrom(share, embeddings, sampled) ?? []).sort(
    (a, b) => b.strength - a.strength,
  );
  if (!best) return new Float32Array(scores.length);
  return space.cosines(best.direction).map((side) => best.strength * Math.tanh(2 * side));
}

/** Spherical two-means, started from the highest scores. */
function splitFrom(share: number, embeddings: readonly Float32Array[], scores: readonly number[]): Split | null {
  const cut = quantile(scores, 1 - share);
  let wanted = scores.map((score) => score > cut);
  for (let round = 0; ; round++) {
    const [upper, lower] = [true, false].map((side) => embeddings.filter((_, at) => wanted[at] === side));
    if (Math.min(upper!.length, lower!.length) < SMALLEST_KIND) return null;
    const [a, b] = [centreOf(upper!), centreOf(lower!)];
    const [unitA, unitB] = [toUnit(a.mean), toUnit(b.mean)];
    const direction = unitA.map((value, at) => value - unitB[at]!);
    if (round < ROUNDS) {
      wanted = embeddings.map((embedding) => dot(embedding, direction) > 0);
      continue;
    }
    const likeness = dot(a.mean, b.mean) / Math.sqrt(a.cohesion * b.cohesion);
    const [high, low] = [true, false].map((side) => mean(scores.filter((_, at) => wanted[at] === side)));
    const upperShare = upper!.length / scores.length;
    const correlation = (high! - low!) * Math.sqrt(upperShare * (1 - upperShare));
    const halfGap = (dot(a.mean, direction) - dot(b.mean, direction)) / 2;
    return {
      direction: direction.map((value) => value / Math.max(halfGap, 0.01)),
      strength: clamp((0.6 - likeness) / 0.15, 0, 1) * clamp((correlation - 0.3) / 0.2, 0, 1),
    };
  }
}

/** Cohesion is the mean cosine of two different members, which unlike the mean's length does not depend on their number. */
function centreOf(members: readonly Float32Array[]): { mean: Float32Array; cohesion: number } {
  const centre = new Float32Array(members[0]!.length);
  for (const member of members) {
    for (let at = 0; at < centre.length; at++) centre[at]! += member[at]! / members.length;
  }
  return { mean: centre, cohesion: Math.max(0.01, (members.length * dot(centre, centre) - 1) / (members.length - 1)) };
}
