import { scrambled, sigmoid } from '../domain/numbers.ts';
import type { Space } from './space.ts';

export interface Example {
  readonly row: number;
  /** The probability of Accept. */
  readonly target: number;
  /** What a mistake on it costs, against keeping the weights small. */
  readonly cost: number;
  /** Log odds held before fitting. The fit learns only what they leave unexplained. */
  readonly offset: number;
}

/** A space, and how freely the fit may use it. */
export interface View {
  readonly space: Space;
  readonly weight: number;
}

const PASSES = 8;

/**
 * Fits an L2-regularised logistic regression by dual coordinate descent, and scores every row, without offsets. An
 * example is scored without its own pull, so that the fit cannot vouch for a label just by having been given it.
 */
export function fitAndScore(views: readonly View[], examples: readonly Example[]): Float32Array {
  const spaces = views.map(({ space }) => space);
  const squaredLength = views.reduce((sum, { weight }) => sum + weight, 1);
  const weights = spaces.map(({ dimensions }) => new Float32Array(dimensions));
  const pulls = new Float64Array(examples.length);
  let bias = 0;
  const score = (row: number): number => spaces.reduce((sum, space, at) => sum + space.dot(row, weights[at]!), bias);
  // Descent is slow on examples sorted by label.
  const order = scrambled([...examples.keys()]);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const at of order) {
      const { row, target, cost, offset } = examples[at]!;
      const error = target - sigmoid(offset + score(row));
      const step = (cost * error - pulls[at]!) / (1 + (cost * squaredLength) / 4);
      pulls[at]! += step;
      bias += step;
      views.forEach(({ space, weight }, which) => space.addTo(weights[which]!, row, weight * step));
    }
  }
  const scores = spaces[0]!.scales.map((_, row) => score(row));
  examples.forEach(({ row }, at) => {
    for (const { space, weight } of views) scores[row]! -= weight * pulls[at]! * Math.sign(space.scales[row]!);
  });
  return scores;
}

/** Makes accepts and rejects cost the same in all, raising no example's cost more than `limit` times. */
export function balanced(examples: readonly Example[], limit: number): Example[] {
  const accepts = examples.reduce((total, { target }) => total + target, 0);
  const getFactor = (count: number): number => Math.min(limit, examples.length / 2 / count);
  const [acceptFactor, rejectFactor] = [getFactor(accepts), getFactor(examples.length - accepts)];
  return examples.map((example) => {
    const factor = example.target * acceptFactor + (1 - example.target) * rejectFactor;
    return { ...example, target: (example.target * acceptFactor) / factor, cost: example.cost * factor };
  });
}
