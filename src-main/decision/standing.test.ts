import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { standingOf } from './standing.ts';

const NOTHING = {
  decision: null,
  decisionRule: null,
  fieldOutcome: { verdict: null, rule: null },
  trust: 'benign',
  verdict: null,
  prediction: null,
  learnerFiles: false,
  failure: null,
  heldBack: null,
};
const said = (verdict: string, more = {}) => ({
  verdict,
  reason: new UntrustedText('why'),
  confidence: 0.8,
  ruleScores: null,
  ...more,
});
const predict = (logOdds, isConfident = false) => ({
  logOdds,
  isConfident,
  rule: null,
  reason: 'clause',
  calibration: null,
});
const score = (logOdds, more = {}) =>
  said('accept', {
    alarm: null,
    ruleScores: Object.entries(logOdds).map(([effect, value]) => ({ name: effect, effect, logOdds: value })),
    ...more,
  });

it.each([
  ['nothing known', {}, 'waiting', null],
  ['a prediction, while there is a model', { prediction: predict(5, true) }, 'waiting', null],
  ['a clear prediction and no model', { prediction: predict(-5, true), learnerFiles: true }, 'reject', 'learner'],
  ['an unclear prediction and no model', { prediction: predict(0.4), learnerFiles: true }, 'unsure', 'learner'],
  ['a verdict against the prediction', { verdict: said('reject'), prediction: predict(5, true) }, 'reject', 'model'],
  ['a doubtful verdict', { verdict: said('reject', { doubtful: true }) }, 'unsure', 'model'],
  [
    'a weak verdict with the prediction',
    { verdict: said('accept', { weak: true }), prediction: predict(0.4) },
    'accept',
    'model',
  ],
  [
    'a weak verdict against it',
    { verdict: said('reject', { weak: true }), prediction: predict(0.4) },
    'unsure',
    'model',
  ],
  ['a suspicious passage', { trust: 'suspicious', verdict: said('accept') }, 'unsure', 'model'],
  [
    'a suspicious passage and no model',
    { trust: 'suspicious', prediction: predict(5, true), learnerFiles: true },
    'unsure',
    'learner',
  ],
  ['an alarm', { verdict: said('accept', { alarm: 'A link.' }) }, 'unsure', 'model'],
  ['a malicious passage', { trust: 'malicious', verdict: said('accept') }, 'quarantine', 'screen'],
  [
    'a field rule against the model',
    { fieldOutcome: { verdict: 'reject', rule: 'x' }, verdict: said('accept') },
    'reject',
    'rule',
  ],
  [
    'a field rule and a suspicious passage',
    { fieldOutcome: { verdict: 'accept', rule: 'x' }, trust: 'suspicious' },
    'unsure',
    'rule',
  ],
  ['a field rule before screening', { fieldOutcome: { verdict: 'accept', rule: 'x' }, trust: null }, 'waiting', null],
  [
    'a prediction and no backend that may take it',
    { prediction: predict(5, true), learnerFiles: true, heldBack: 'x' },
    'waiting',
    null,
  ],
  ['low scores on part of a long text', { verdict: score({ include: -9 }, { partlyRead: true }) }, 'unsure', 'model'],
  ['a failure', { failure: 'Bad answer.' }, 'failed', null],
  ['a decision against everyone', { decision: 'accept', verdict: said('reject'), failure: 'x' }, 'accept', 'owner'],
])('files an item with %s', (_, evidence, queue, decidedBy) => {
  expect(standingOf({ ...NOTHING, ...evidence })).toMatchObject({
    queue,
    decidedBy,
    provisional: decidedBy === 'learner',
  });
});

it.each([
  [{ include: 9, exclude: -6 }, 'accept', 'include'],
  [{ include: -9, exclude: -6 }, 'reject', null],
  [{ include: -9, exclude: 9 }, 'reject', 'exclude'],
  [{ include: 12, exclude: 12 }, 'reject', 'exclude'],
  [{ include: 9, require: -9 }, 'reject', 'require'],
  [{ exclude: -9 }, 'accept', null],
  [{ exclude: 9 }, 'reject', 'exclude'],
])('files the rule scores %j under %s, by the rule %s', (logOdds, queue, rule) => {
  expect(standingOf({ ...NOTHING, verdict: score(logOdds) })).toMatchObject({ queue, rule });
});

it('a better match or a weaker exclusion never lowers the probability, and the queue follows its side', async () => {
  const logOdds = fc.double({ min: -12, max: 12, noNaN: true });
  const step = fc.double({ min: 0, max: 5, noNaN: true });
  await fc.assert(
    fc.property(logOdds, logOdds, logOdds, step, step, (include, exclude, learner, up, down) => {
      const [before, after] = [
        { include, exclude },
        { include: include + up, exclude: exclude - down },
      ].map((scores) => standingOf({ ...NOTHING, verdict: score(scores), prediction: predict(learner) }));
      expect(after.acceptProbability).toBeGreaterThanOrEqual(before.acceptProbability);
      expect(before.queue).not.toBe(before.acceptProbability >= 0.5 ? 'reject' : 'accept');
      expect(before.reason.dangerouslyReveal().split(' ').length).toBeLessThanOrEqual(20);
    }),
  );
});
