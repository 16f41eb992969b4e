import { setImmediate } from 'node:timers/promises';
import { parseCriteria } from '../criteria/rules.ts';
import { readableText, type Item } from '../domain/item.ts';
import type { Prediction, TrainingLabel } from '../domain/judgement.ts';
import { openLearner, type Learner, type LearnerItem } from '../learner/learner.ts';
import { ChildEnded } from '../platform/children.ts';
import { AIBackendError, BackendUnreachable, ConfidentialRefused, type Embedder } from '../router/interface.ts';
import { blanked } from '../screen/blank.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { batches } from './batches.ts';
import { writeEvidence } from './evidence-writer.ts';
import { writePredictions } from './prediction-writer.ts';
import { currency } from './projects.ts';
import type { Winnow } from './winnow.ts';

const ITEMS_AT_ONCE = 256;
const SURVEYED_AT_ONCE = 2000;
const SLOW_TO_EMBED = 1000;

interface Refitting {
  readonly signal: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Keeps one project's learner fed, and its predictions stored. The learner's process stays up for quick refits. */
export class Leanings {
  readonly projectId: number;
  readonly #winnow: Winnow;
  #fed: { learner: Learner; ids: Set<number>; embedder: string | null; textVersion: number } | undefined;
  #previous: Promise<unknown> = Promise.resolve();
  #lastNotice = '';

  constructor(winnow: Winnow, projectId: number) {
    this.#winnow = winnow;
    this.projectId = projectId;
  }

  /** Refits run one after another. */
  refit(refitting: Refitting): Promise<Map<number, Prediction>> {
    return this.#inTurn(() => this.#refitWithWhatThereIs(refitting));
  }

  /** A first order by words alone, for a large pile that has none yet and would wait long for its embeddings. */
  async sketch(refitting: Refitting): Promise<void> {
    const { lists, predictions } = this.#winnow.store;
    if (this.#fed || predictions.hasAny(this.projectId) || lists.size(this.projectId, {}).total < SLOW_TO_EMBED) return;
    await this.#inTurn(() => this.#refit(null, false, refitting));
  }

  close(): void {
    this.#fed?.learner.close();
    this.#fed = undefined;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#previous.then(work).catch((error: unknown) => {
      // The next refit then starts another learner.
      if (error instanceof ChildEnded) this.close();
      throw error;
    });
    this.#previous = result.catch(() => {});
    return result;
  }

  async #refitWithWhatThereIs(refitting: Refitting): Promise<Map<number, Prediction>> {
    const { store, router, events } = this.#winnow;
    const confidential = store.projects.get(this.projectId).confidential || store.items.anyConfidential(this.projectId);
    try {
      return await this.#refit(
        await router.embedder({ confidential, signal: refitting.signal }),
        confidential,
        refitting,
      );
    } catch (error) {
      if (!(
        error instanceof ConfidentialRefused ||
        error instanceof BackendUnreachable ||
        error instanceof AIBackendError
      )) {
        if (!refitting.signal.aborted) this.close();
        throw error;
      }
      const notice = `The learner is going by words alone, without the embedder. ${error.message}`;
      if (notice !== this.#lastNotice) events.emit('notice', (this.#lastNotice = notice));
      return this.#refit(null, confidential, refitting);
    }
  }

  async #refit(
    embedder: Embedder | null,
    confidential: boolean,
    refitting: Refitting,
  ): Promise<Map<number, Prediction>> {
    const { store } = this.#winnow;
    const project = store.projects.get(this.projectId);
    const { briefDigest } = currency(this.#winnow, project);
    const { ids, benign, labels } = await this.#survey(briefDigest);
    const learner = await this.#feed(ids, embedder, refitting);
    const predictions = await learner.predict({
      criteria: project.criteria,
      labels,
      neverTeach: [...(this.#fed?.ids ?? [])].filter((id) => !benign.has(id)),
      embed: embedder && ((texts) => embedder.embed(texts.map((text) => new UntrustedText(text, confidential)))),
    });
    // A text was replaced meanwhile, so the learner holds its former revision.
    if (this.#fed && this.#fed.textVersion !== store.items.getTextVersion(this.projectId))
      return this.#refit(embedder, confidential, refitting);
    await writePredictions(this.#winnow, predictions, { briefDigest, signal: refitting.signal });
    if (embedder)
      await writeEvidence(this.#winnow, project.id, parseCriteria(project.criteria).rules, { embedder, confidential });
    return predictions;
  }

  /** What the learner may be fed and taught. It is read a little at a time, so that the window is served meanwhile. */
  async #survey(briefDigest: string): Promise<{ ids: number[]; benign: Set<number>; labels: TrainingLabel[] }> {
    const { screenings, predictions } = this.#winnow.store;
    const [ids, benign, labels]: [number[], Set<number>, TrainingLabel[]] = [[], new Set(), []];
    for (;;) {
      const afterId = ids.at(-1) ?? 0;
      const cleared = screenings.cleared(this.projectId, afterId, SURVEYED_AT_ONCE);
      if (cleared.length === 0) return { ids, benign, labels };
      for (const item of cleared) {
        ids.push(item.id);
        if (item.benign) benign.add(item.id);
      }
      labels.push(...predictions.listLabels(this.projectId, briefDigest, afterId, ids.at(-1)));
      await setImmediate();
    }
  }

  async #feed(all: readonly number[], embedder: Embedder | null, { signal, onProgress }: Refitting): Promise<Learner> {
    const { startChild, store } = this.#winnow;
    const textVersion = store.items.getTextVersion(this.projectId);
    const identity = embedder?.identity ?? null;
    if (this.#fed?.embedder !== identity || this.#fed.textVersion !== textVersion) this.close();
    const fed = (this.#fed ??= { learner: openLearner(startChild), ids: new Set(), embedder: identity, textVersion });
    const add = async (items: readonly LearnerItem[]): Promise<void> => {
      if (items.length > 0) await fed.learner.add(items);
      for (const { id } of items) fed.ids.add(id);
    };
    const unfed = all.filter((id) => !fed.ids.has(id));
    let ready: LearnerItem[] = [];
    for await (const ids of batches(unfed, ITEMS_AT_ONCE, signal)) {
      onProgress?.(fed.ids.size + ready.length, all.length);
      // The learner takes in one batch while the embedder reads the next.
      [, ready] = await Promise.all([add(ready), this.#prepare(ids, embedder)]);
    }
    await add(ready);
    return fed.learner;
  }

  async #prepare(ids: readonly number[], embedder: Embedder | null): Promise<LearnerItem[]> {
    const { store } = this.#winnow;
    const found = store.screenings.findings(ids);
    const items = store.items.load(ids).map((item) => blanked(item, found.get(item.id) ?? []));
    const vectors = embedder && (await this.#vectors(embedder, items));
    return items.map((item) => ({ id: item.id, text: readableText(item), embedding: vectors?.get(item.id) ?? null }));
  }

  async #vectors(embedder: Embedder, items: readonly Item[]): Promise<Map<number, Float32Array>> {
    const { embeddings, exposures } = this.#winnow.store;
    const stored = embeddings.load(
      items.map(({ id }) => id),
      embedder.identity,
    );
    const missing = items.filter(({ id }) => !stored.has(id));
    if (missing.length === 0) return stored;
    exposures.record(
      missing.map(({ id }) => id),
      embedder.destination,
    );
    const vectors = await embedder.embed(missing.map(readableText));
    const fresh = new Map(missing.map(({ id }, index) => [id, vectors[index] as Float32Array]));
    embeddings.save(fresh, embedder.identity, new Map(missing.map(({ id, revisionId }) => [id, revisionId])));
    return new Map([...stored, ...fresh]);
  }
}
