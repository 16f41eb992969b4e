import { dot } from '../domain/numbers.ts';
import { TERM_SLOTS, type Terms } from './terms.ts';

/**
 * One way to see a pile as vectors, each of unit length or zero. Only the rows that may teach shape it. Vectors are
 * worked out as they are used, so the pile is held once.
 */
export interface Space {
  readonly dimensions: number;
  /** What brings each row to unit length. Zero for an empty text. */
  readonly scales: Float32Array;
  dot(row: number, weights: Float32Array): number;
  addTo(weights: Float32Array, row: number, amount: number): void;
}

const DAMPED_COUNT = Float32Array.from({ length: 256 }, (_, count) => 1 + Math.log(count));

/** The inverse document frequency of a term that `holders` of the texts hold. */
export function rarity(holders: number, texts: number): number {
  return Math.log(texts + 2) - Math.log1p(holders);
}

/** TF-IDF, in which `worthOf` gives a term's weight. */
export class TermSpace implements Space {
  readonly dimensions = TERM_SLOTS;
  readonly scales: Float32Array;
  readonly #rows: readonly Terms[];
  readonly #worth: Float32Array;

  constructor(rows: readonly Terms[], teachers: readonly number[], worthOf: typeof rarity) {
    this.#rows = rows;
    const holders = new Float32Array(TERM_SLOTS);
    for (const row of teachers) {
      const { slots } = rows[row]!;
      for (let at = 0; at < slots.length; at++) holders[slots[at]!]!++;
    }
    const unseen = worthOf(0, teachers.length);
    this.#worth = holders.map((count) => (count ? worthOf(count, teachers.length) : unseen));
    this.scales = Float32Array.from(rows, (terms) => this.#scaleOf(terms));
  }

  dot(row: number, weights: Float32Array): number {
    const { slots, counts } = this.#rows[row]!;
    const worth = this.#worth;
    let sum = 0;
    for (let at = 0; at < slots.length; at++)
      sum += DAMPED_COUNT[counts[at]!]! * worth[slots[at]!]! * weights[slots[at]!]!;
    return sum * this.scales[row]!;
  }

  addTo(weights: Float32Array, row: number, amount: number): void {
    this.#add(weights, this.#rows[row]!, amount * this.scales[row]!);
  }

  termCount(row: number): number {
    return this.#rows[row]!.slots.length;
  }

  /** The cosine of every row with these terms. */
  cosines(terms: Terms): Float32Array {
    const weights = new Float32Array(TERM_SLOTS);
    this.#add(weights, terms, this.#scaleOf(terms));
    return this.scales.map((_, row) => this.dot(row, weights));
  }

  #add(weights: Float32Array, { slots, counts }: Terms, amount: number): void {
    const worth = this.#worth;
    for (let at = 0; at < slots.length; at++)
      weights[slots[at]!]! += DAMPED_COUNT[counts[at]!]! * worth[slots[at]!]! * amount;
  }

  #scaleOf({ slots, counts }: Terms): number {
    let squares = 0;
    for (let at = 0; at < slots.length; at++) squares += (DAMPED_COUNT[counts[at]!]! * this.#worth[slots[at]!]!) ** 2;
    return scaleToUnit(squares);
  }
}

/** Embeddings less the pile's mean, so that what all items share counts for nothing. */
export class MeaningSpace implements Space {
  readonly dimensions: number;
  readonly scales: Float32Array;
  readonly embeddings: readonly Float32Array[];
  readonly #mean: Float32Array;

  constructor(embeddings: readonly Float32Array[], teachers: readonly number[], dimensions: number) {
    this.dimensions = dimensions;
    this.embeddings = embeddings;
    const mean = (this.#mean = new Float32Array(dimensions));
    for (const row of teachers) {
      const embedding = embeddings[row]!;
      for (let at = 0; at < dimensions; at++) mean[at]! += embedding[at]! / teachers.length;
    }
    this.scales = Float32Array.from(embeddings, (embedding) => {
      let squares = 0;
      for (let at = 0; at < dimensions; at++) squares += (embedding[at]! - mean[at]!) ** 2;
      return scaleToUnit(squares);
    });
  }

  dot(row: number, weights: Float32Array): number {
    const embedding = this.embeddings[row]!;
    const mean = this.#mean;
    let sum = 0;
    for (let at = 0; at < mean.length; at++) sum += (embedding[at]! - mean[at]!) * weights[at]!;
    return sum * this.scales[row]!;
  }

  addTo(weights: Float32Array, row: number, amount: number): void {
    const embedding = this.embeddings[row]!;
    const mean = this.#mean;
    const scaled = amount * this.scales[row]!;
    for (let at = 0; at < mean.length; at++) weights[at]! += (embedding[at]! - mean[at]!) * scaled;
  }

  /** The cosine of every embedding with this one. It is not centred, so it means the same in any pile. */
  cosines(other: Float32Array): Float32Array {
    return Float32Array.from(this.embeddings, (embedding) => dot(other, embedding));
  }
}

/** Rounding error is not blown up into a direction. */
function scaleToUnit(squares: number): number {
  return squares > 1e-6 ? 1 / Math.sqrt(squares) : 0;
}
