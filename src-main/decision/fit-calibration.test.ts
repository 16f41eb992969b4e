import { expect, test } from 'vitest';
import { combineScores, DEFAULT_CALIBRATION } from './calibration.ts';
import { fitScoreScales, fitWeights } from './fit-calibration.ts';

/** Synthetic scores, spread evenly over `mean` ± 2. */
function createSamples(count, mean, more = {}) {
  return Array.from({ length: count }, (_, index) => ({
    evidence: { ruleScores: [{ name: 'a', effect: 'include', logOdds: mean + (4 * index) / (count - 1) - 2 }] },
    learnerLogOdds: 0,
    decision: null,
    ...more,
  }));
}
const listSides = (samples, calibration) =>
  samples.map(({ evidence, learnerLogOdds }) => combineScores(evidence, learnerLogOdds, calibration) > 0);

test.each([-2.5, 0, 2.5])('finds the threshold between two classes that a wording has shifted by %d', (shift) => {
  const [accepts, rejects] = [createSamples(10, 5.5 + shift), createSamples(30, -1.5 + shift)];
  const { calibration } = fitScoreScales([...accepts, ...rejects]);
  expect(listSides(accepts, calibration)).not.toContain(false);
  expect(listSides(rejects, calibration)).not.toContain(true);
});

test.each([
  [-2, false],
  [6, true],
])('does not split a dataset whose scores all lie around %d', (mean, side) => {
  const samples = createSamples(200, mean);
  const { calibration } = fitScoreScales(samples);
  expect(listSides(samples, calibration).filter((other) => other === side).length).toBeGreaterThan(180);
  // Any item on the other side is close enough to the threshold to stay in Unsure.
  const margins = samples.map(({ evidence }) => (side ? 1 : -1) * combineScores(evidence, 0, calibration));
  expect(Math.min(...margins)).toBeGreaterThan(-0.5);
});

test('decisions move weight from a model that errs to a learner that does not', () => {
  const samples = [
    ...createSamples(25, 2, { learnerLogOdds: 2, decision: true }),
    ...createSamples(25, 2, { learnerLogOdds: -2, decision: false }),
  ];
  const calibration = fitWeights(samples, DEFAULT_CALIBRATION, 0);
  expect(calibration.learnerWeight).toBeGreaterThan(2 * calibration.modelWeight);
  expect(listSides(samples, calibration)).toEqual(samples.map(({ decision }) => decision));
});

test('does not accept near misses that fill the gap under a few clear matches', () => {
  const [matches, nearMisses] = [createSamples(15, 8.5), createSamples(60, 2.5)];
  const { calibration } = fitScoreScales([...matches, ...nearMisses, ...createSamples(60, -1)]);
  expect(listSides(matches, calibration)).not.toContain(false);
  expect(listSides(nearMisses, calibration)).not.toContain(true);
});

test('rejecting what the model accepted keeps its rejects rejected', () => {
  const calibration = fitWeights(createSamples(5, 8, { decision: false }), DEFAULT_CALIBRATION, 0);
  expect(calibration.modelWeight).toBe(1);
  expect(calibration.intercept).toBeLessThan(0);
});
