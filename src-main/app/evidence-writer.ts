import { dot } from '../domain/numbers.ts';
import type { Passage, Rule } from '../domain/rule.ts';
import type { Embedder } from '../router/interface.ts';
import { listPassages } from '../triage/evidence.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import type { Winnow } from './winnow.ts';

/** Keeps one refit short. The other items are compared by the next, and by words until then. */
const MAX_ITEMS_PER_REFIT = 300;
const MAX_EMBEDDED_PASSAGES = 40;

/** Stores, for each item that the model has scored, the passage nearest in meaning to each of `rules`. */
export async function writeEvidence(
  { store }: Winnow,
  projectId: number,
  rules: readonly Rule[],
  { embedder, confidential }: { embedder: Embedder; confidential: boolean },
): Promise<void> {
  const pending = store.judgements.listWithoutPassages(projectId, MAX_ITEMS_PER_REFIT);
  const texts = rules.flatMap(({ text, condition }) => (condition ? [] : text));
  let ruleVectors: Float32Array[] | undefined;
  for (const { id, verdictId } of pending) {
    const [item] = store.items.load([id]);
    const passages = item ? listPassages(item, store.screenings.findings([id]).get(id) ?? []) : [];
    const nearest = new Map<string, Passage>();
    if (passages.length > 1 && passages.length <= MAX_EMBEDDED_PASSAGES) {
      ruleVectors ??= await embedder.embed(texts.map((text) => new UntrustedText(text, confidential)));
      store.exposures.record([id], embedder.destination);
      const vectors = await embedder.embed(passages.map(({ text }) => text));
      for (const [index, ruleVector] of ruleVectors.entries()) {
        const cosines = vectors.map((vector) => dot(vector, ruleVector));
        const { place, start, end } = passages[cosines.indexOf(Math.max(...cosines))] ?? passages[0]!;
        nearest.set(texts[index]!, { place, start, end });
      }
    }
    store.judgements.savePassages(verdictId, Object.fromEntries(nearest));
  }
}
