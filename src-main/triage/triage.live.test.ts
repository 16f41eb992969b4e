import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startChild } from '../../testing/children.ts';
import { jsonLines } from '../../testing/cli.ts';
import { signal } from '../../testing/router.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { importInputs } from '../app/import.ts';
import { Leanings } from '../app/leanings.ts';
import { createProject } from '../app/projects.ts';
import { review } from '../app/review.ts';
import { runProject } from '../app/run.ts';
import { Winnow } from '../app/winnow.ts';

const modelFile = process.env.WINNOW_TEST_DEFAULT_MODEL;

/** Model-written and model-labelled. */
const ACCEPTS = [
  'Checkout button does nothing on Safari',
  'Password reset mail never arrives',
  'App logs me out every five minutes',
  'Search finds nothing when the name has an accent',
];
const REJECTS = [
  'Grow your pipeline with 10,000 verified leads',
  'Quick call next week about your cloud spend?',
  'We build mobile apps at half the usual cost',
  'Our AI testing tool finds bugs before your users do. Free demo?',
];

test.skipIf(!modelFile)(
  'the default model sorts plain tickets, and files none wrongly',
  { timeout: 900_000 },
  async () => {
    vi.stubEnv('WINNOW_MODEL_FILE', modelFile);
    const directory = scratchFolder({ 'items.jsonl': jsonLines([...ACCEPTS, ...REJECTS].map((text) => ({ text }))) });
    const winnow = new Winnow({
      configFile: join(directory, 'winnow.toml'),
      dataFolder: join(directory, 'data'),
      startChild,
    });
    const { id } = createProject(winnow, { name: 'tickets', criteria: 'Accept bug reports. Reject sales pitches.' });
    const leanings = new Leanings(winnow, id);
    onTestFinished(() => {
      leanings.close();
      winnow.close();
      vi.unstubAllEnvs();
    });
    const { itemIds } = await importInputs(winnow, id, [{ path: join(directory, 'items.jsonl') }], { signal });
    expect(await runProject(winnow, { leanings, only: itemIds, signal })).toEqual({ ended: 'finished' });

    const queues = review(winnow, id, itemIds).map(({ standing }) => standing.queue);
    expect(queues.slice(0, ACCEPTS.length)).not.toContain('reject');
    expect(queues.slice(ACCEPTS.length)).not.toContain('accept');
    expect(queues.filter((queue) => queue === 'accept' || queue === 'reject').length).toBeGreaterThanOrEqual(6);
  },
);
