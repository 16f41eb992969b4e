import type { Clause } from '../criteria/clauses.ts';
import { averaged, dot, quantile, toUnit } from '../domain/numbers.ts';
import { ASSORTED_TEXTS, examplesOf } from './kinds.ts';

export type Embed = (texts: readonly string[]) => Promise<Float32Array[]>;

/** A clause in the items' space. */
export interface Meaning {
  readonly embedding: Float32Array;
  /** The cosine of unrelated texts, which is near zero for some embedders and near a half for others. */
  readonly unrelated: number;
}

export async function meaningsOf(clauses: readonly Clause[], embed: Embed): Promise<Meaning[]> {
  const texts = [...new Set([...clauses.flatMap(({ text }) => [text, ...examplesOf(text)]), ...ASSORTED_TEXTS])];
  const embeddings = new Map((await embed(texts)).map((embedding, at) => [texts[at]!, toUnit(embedding)]));
  const assorted = ASSORTED_TEXTS.map((text) => embeddings.get(text)!);
  const cosines = assorted.flatMap((one, at) => assorted.slice(0, at).map((other) => dot(one, other)));
  const unrelated = Math.min(quantile(cosines, 0.15), 0.9);
  return clauses.map(({ text }) => {
    const parts = [text, ...examplesOf(text)].map((part) => embeddings.get(part)!);
    return { embedding: toUnit(averaged(parts)), unrelated };
  });
}
