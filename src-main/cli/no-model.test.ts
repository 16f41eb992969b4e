import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startChild } from '../../testing/children.ts';
import { cliIn } from '../../testing/cli.ts';
import { serverFor, signal } from '../../testing/router.ts';
import { scriptedToml } from '../../testing/scripted-server.ts';
import { Leanings } from '../app/leanings.ts';
import { projectNamed } from '../app/projects.ts';
import { runProject } from '../app/run.ts';
import { Winnow } from '../app/winnow.ts';

const PROJECT = ['--project', 'post'];

/** Runs the project as the window does when it opens it. */
async function runAsWindow(directory) {
  const winnow = new Winnow({
    configFile: join(directory, 'winnow.toml'),
    dataFolder: join(directory, 'data'),
    startChild,
  });
  const leanings = new Leanings(winnow, projectNamed(winnow, 'post').id);
  try {
    return await runProject(winnow, { leanings, signal, idleWork: true });
  } finally {
    leanings.close();
    winnow.close();
  }
}

it('stores --no-model with the project until --model is given', async () => {
  const server = await serverFor();
  const cli = cliIn({ 'winnow.toml': scriptedToml(server), 'a.csv': 'id,text\n1,An invoice\n2,An advert\n' });
  await cli.run(['triage', 'a.csv', '--criteria', 'Accept invoices. Reject adverts.', '--no-model', ...PROJECT]);
  expect(await runAsWindow(cli.folder)).toEqual({ ended: 'without-model', cause: null });

  appendFileSync(join(cli.folder, 'a.csv'), '3,Another invoice\n');
  expect(await cli.rows(['sync', ...PROJECT])).toMatchObject({
    code: 0,
    rows: [{ id: '3', decided_by: 'learner' }],
    stderr: expect.stringContaining('Add --model'),
  });
  expect((await cli.rows(['projects'])).rows).toMatchObject([{ waiting: 0 }]);
  expect(server.chats).toEqual([]);

  // The learner's items are sorted again in the same run, so none is left in Waiting.
  const { rows } = await cli.rows(['sync', '--model', ...PROJECT]);
  expect(rows.map((row) => row.decided_by)).toEqual(['model', 'model', 'model']);
  expect(await runAsWindow(cli.folder)).toEqual({ ended: 'finished' });
});
