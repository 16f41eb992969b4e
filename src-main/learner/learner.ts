import { listClauses, type Clause } from '../criteria/clauses.ts';
import type { Prediction, TrainingLabel } from '../domain/judgement.ts';
import { connect, type StartChild } from '../platform/children.ts';
import { neutralise } from '../untrusted/neutralise.ts';
import type { UntrustedText } from '../untrusted/untrusted-text.ts';
import type { LearnerService } from './learner-service.ts';
import { meaningsOf, type Embed, type Meaning } from './meanings.ts';

export interface LearnerItem {
  readonly id: number;
  readonly text: UntrustedText;
  readonly embedding: Float32Array | null;
}

export type { Embed };

interface PredictInput {
  readonly criteria: string;
  readonly labels: readonly TrainingLabel[];
  /** These get a prediction, and have no bearing on any other item's. */
  readonly neverTeach: readonly number[];
  /** Embeds the owner's clauses in the items' space. Null means words alone. */
  readonly embed: Embed | null;
}

export interface Learner {
  /** Adding an id again replaces it. Unless every item has an embedding, the learner goes by words alone. */
  add(items: readonly LearnerItem[]): Promise<void>;
  /** Fits, and gives a prediction for every item added. */
  predict(input: PredictInput): Promise<Map<number, Prediction>>;
  close(): void;
}

/** The opening says what an item is about, and a bound on it is a bound on memory. */
const CHARACTERS_READ = 4000;

/** Names the rule of `clause`. Context stands for the include rule, where there is just one. */
function describeNearest(
  clauses: readonly Clause[],
  clause: Clause | undefined,
  accept: boolean,
): Pick<Prediction, 'rule' | 'reason'> {
  const [soleRule = null, ...others] = new Set(clauses.flatMap((each) => (each.accept && each.rule) || []));
  const rule = clause?.rule ?? (accept && others.length === 0 ? soleRule : null);
  const side = accept ? 'accept' : 'reject';
  if (rule === null) return { rule, reason: `Leans to ${side}, though no one rule decides it.` };
  return { rule, reason: `Close to “${rule}”, which you ${side}.` };
}

export function openLearner(startChild: StartChild): Learner {
  const child = connect<LearnerService>(startChild, 'learner');
  // A refit follows every decision, and the embedder may be busy or far away.
  let embedded: { criteria: string; meanings: Meaning[] } | null = null;

  async function embedCriteria(criteria: string, clauses: readonly Clause[], embed: Embed): Promise<Meaning[]> {
    if (embedded?.criteria !== criteria) embedded = { criteria, meanings: await meaningsOf(clauses, embed) };
    return embedded.meanings;
  }

  return {
    add(items) {
      // The items may come from another embedder than before.
      embedded = null;
      return child.call.add(
        items.map(({ id, text, embedding }) => ({
          id,
          text: text.splitAt(CHARACTERS_READ)[0].map(neutralise).dangerouslyReveal(),
          embedding,
        })),
      );
    },
    async predict({ criteria, labels, neverTeach, embed }) {
      const clauses = listClauses(criteria);
      const meanings = embed && (await embedCriteria(criteria, clauses, embed));
      const result = await child.call.predict({ clauses, meanings, labels, neverTeach });
      const { ids, calibration, priors, logOdds, isConfident, nearest } = result;
      const described = clauses.map((clause) => describeNearest(clauses, clause, clause.accept));
      const [toReject, toAccept] = [false, true].map((accept) => describeNearest(clauses, undefined, accept));
      return new Map(
        ids.map((id, row) => {
          const { rule, reason } = described[nearest[row]!] ?? (logOdds[row]! >= 0 ? toAccept! : toReject!);
          const scores = { prior: priors[row]!, logOdds: logOdds[row]!, isConfident: isConfident[row] === 1 };
          return [id, { ...scores, rule, reason, calibration }];
        }),
      );
    },
    close: () => child.stop(),
  };
}
