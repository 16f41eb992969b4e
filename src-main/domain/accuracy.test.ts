import { expect, it } from 'vitest';
import { accuracyOf, type Outcome } from './accuracy.ts';

function outcome(accept: boolean, queue: Outcome['queue'], verdict: Outcome['verdict'], confidence: number | null) {
  return { accept, queue, verdict, confidence, readByModel: queue !== 'quarantine', modelVerdict: verdict };
}

it('counts whatever is not filed as wrong, and weighs accepts and rejects alike', () => {
  const figures = accuracyOf([
    outcome(true, 'accept', 'accept', 1),
    outcome(true, 'unsure', 'accept', 0.55),
    outcome(true, 'reject', 'reject', 0.9),
    outcome(true, 'failed', null, null),
    outcome(false, 'reject', 'reject', 0.95),
    outcome(false, 'quarantine', null, null),
  ]);
  expect(figures).toEqual({
    items: 6,
    accepts: 4,
    acceptPrecision: 1,
    acceptShare: 1 / 6,
    balancedAccuracySide: 0.5,
    balancedAccuracy: (1 / 4 + 1 / 2) / 2,
    balancedAccuracyFiled: (1 / 2 + 1) / 2,
    balancedAccuracyModel: (2 / 4 + 1) / 2,
    acceptRecall: 1 / 4,
    acceptsInReject: 1 / 4,
    unsure: 1 / 6,
    readByModel: 5 / 6,
    calibrationError: expect.closeTo((0.45 + 0.85) / 4),
  });
});

it('gives no balanced accuracy for items of one kind', () => {
  expect(accuracyOf([outcome(false, 'reject', 'reject', 1)]).balancedAccuracy).toBeNaN();
});
