import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { appWith } from '../../testing/app.ts';
import { signal } from '../../testing/router.ts';
import { answer, type Script } from '../../testing/scripted-server.ts';
import { EXAM } from '../triage/exam.ts';
import { EXAMPLES } from '../triage/questions.ts';
import { describeExam, examine, examResult, markWeakIfFailed } from './exam.ts';
import { readSettings, saveSettings } from './settings.ts';

const PILE = [{ text: 'An invoice.' }];

/** Knows the answers, and is unsure of the first few. */
function missing(count: number): Script {
  return ({ item }) => {
    const index = EXAM.findIndex(({ text }) => text === item);
    return answer(index < count ? 'unsure' : EXAM[index].expected);
  };
}

it('asks a weak model afresh each time, and keeps the result for that model alone', async () => {
  const { winnow, server } = await appWith(PILE, missing(0), 'locality = "local"\nweak = true');
  expect(examResult(winnow, 'desk')).toBeNull();
  const progress: number[] = [];
  await examine(winnow, 'desk', { signal });
  const result = await examine(winnow, 'desk', { signal, onProgress: (done) => progress.push(done) });
  expect(server.chats.map(({ messages }) => messages.length)).toEqual(Array(64).fill(2 + 2 * EXAMPLES.length));
  expect(progress).toEqual([...Array(33).keys()]);
  expect(winnow.lasting.cache.clear()).toBe(0);
  expect(winnow.lasting.ledger.totals()).toMatchObject([{ calls: 64 }]);
  expect(examResult(winnow, 'desk')).toEqual(result);
  expect(describeExam(result)).toMatch(/^scripted got 32 of 32 .*It passed/u);

  const settings = readSettings(winnow);
  settings.plugins.llm_backend.desk.model = 'another';
  saveSettings(winnow, settings);
  expect(examResult(winnow, 'desk')).toBeNull();
});

it.each([
  { wrong: 6, set: '', marks: false },
  { wrong: 7, set: '', marks: true },
  { wrong: 7, set: 'weak = false', marks: false },
])('with $wrong wrong and "$set", marking it weak is $marks', async ({ wrong, set, marks }) => {
  const { winnow } = await appWith(PILE, missing(wrong), `locality = "local" # mine\n${set}`);
  await examine(winnow, 'desk', { signal });
  expect(markWeakIfFailed(winnow, 'desk')).toBe(marks);
  expect(winnow.router.states('triage')[0].weak).toBe(marks);
  expect(readFileSync(winnow.configFile, 'utf8')).toContain('# mine');
});

it('marks the built-in backend, which has no entry yet', async () => {
  const { winnow } = await appWith(PILE);
  const { model, modelFile } = winnow.router.config.backends.get('embedded');
  const key = JSON.stringify(['embedded', null, model ?? modelFile]);
  winnow.lasting.exams.save(key, { model: 'm', items: 32, score: 0.5, badAnswers: 0, secondsAnItem: 1, takenAt: 0 });
  expect(markWeakIfFailed(winnow, 'embedded')).toBe(true);
  expect(readSettings(winnow).plugins.llm_backend.embedded).toEqual({
    plugin: 'embedded',
    weak: true,
    weak_model: 'default',
  });
});

it('leaves its mark behind when the model is changed in the file, and marks the next that fails', async () => {
  const { winnow } = await appWith(PILE, missing(7));
  await examine(winnow, 'desk', { signal });
  markWeakIfFailed(winnow, 'desk');
  writeFileSync(winnow.configFile, readFileSync(winnow.configFile, 'utf8').replace(/^model = .*/mu, 'model = "next"'));
  expect(winnow.loadConfig().states('triage')[0].weak).toBe(false);
  await examine(winnow, 'desk', { signal });
  expect(markWeakIfFailed(winnow, 'desk')).toBe(true);
  expect(winnow.router.states('triage')[0].weak).toBe(true);
});

it('stores nothing when it is aborted, gets no usable answer or cannot reach the model', async () => {
  const { winnow, server } = await appWith(PILE, () => 'not JSON');
  const stop = new AbortController();
  const onProgress = (done: number) => done === 3 && stop.abort();
  await expect(examine(winnow, 'desk', { signal: stop.signal, onProgress })).rejects.toThrow(/abort/u);
  expect(server.chats.length).toBeLessThan(6);
  await expect(examine(winnow, 'desk', { signal })).rejects.toThrow(/cannot be used/u);
  const { winnow: locked } = await appWith(PILE, () => 401);
  await expect(examine(locked, 'desk', { signal })).rejects.toThrow(/HTTP 401/u);
  expect([examResult(winnow, 'desk'), examResult(locked, 'desk')]).toEqual([null, null]);
});
