type Numbers = readonly number[] | Float32Array;

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Finite even for a chance of 0 or 1. */
export function logit(chance: number): number {
  const bounded = clamp(chance, 1e-6, 1 - 1e-6);
  return Math.log(bounded / (1 - bounded));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** Like `value` near zero, and never beyond `limit`. Unlike a clamp, it keeps order. */
export function soften(value: number, limit: number): number {
  return value / Math.sqrt(1 + (value / limit) ** 2);
}

export function mean(values: Numbers): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum / Math.max(1, values.length);
}

export function quantile(values: Numbers, share: number): number {
  return Float32Array.from(values).sort()[Math.round(share * (values.length - 1))] ?? 0;
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}

/** An order that looks random and is the same every time. */
export function scrambled<Value>(values: readonly Value[]): Value[] {
  const key = (at: number): number => Math.imul(at + 1, 0x9e3779b1);
  return [...values.keys()].sort((a, b) => key(a) - key(b)).map((at) => values[at]!);
}

/** A copy of unit length, or of zeros where there is no direction. */
export function toUnit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  return length > 0 && Number.isFinite(length) ? vector.map((value) => value / length) : vector.map(() => 0);
}

/** Shifts and scales all of `values` so that those at `rows` have a mean of zero and a deviation of one. */
export function standardise(values: Float32Array, rows: readonly number[]): Float32Array {
  const centre = mean(rows.map((row) => values[row]!));
  const deviation = Math.sqrt(mean(rows.map((row) => (values[row]! - centre) ** 2)));
  return values.map((value) => (deviation > 1e-5 ? (value - centre) / deviation : 0));
}

/** The mean of lists of the same length, entry by entry. */
export function averaged(lists: readonly Float32Array[]): Float32Array {
  return lists[0]!.map((_, at) => lists.reduce((sum, list) => sum + list[at]!, 0) / lists.length);
}
