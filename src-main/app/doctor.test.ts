import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startChild } from '../../testing/children.ts';
import { damageTable, withDatabase } from '../../testing/faults.ts';
import { deadServer, serverFor, signal } from '../../testing/router.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { scriptedToml } from '../../testing/scripted-server.ts';
import { diagnose } from './doctor.ts';
import { examine } from './exam.ts';
import { DATABASE_FILE, Winnow } from './winnow.ts';

async function healthy() {
  const server = await serverFor();
  const folder = scratchFolder({ 'winnow.toml': scriptedToml(server) });
  const options = { configFile: join(folder, 'winnow.toml'), dataFolder: folder, modelsFolder: folder, startChild };
  new Winnow(options).close();
  return {
    server,
    options,
    database: join(folder, DATABASE_FILE),
    configure: (toml: string) => writeFileSync(options.configFile, toml),
    diagnoses: () => Array.fromAsync(diagnose(options)),
  };
}

type Place = Awaited<ReturnType<typeof healthy>>;

async function failExam({ options }: Place) {
  const winnow = new Winnow(options);
  await examine(winnow, 'desk', { signal }).finally(() => winnow.close());
}

it('finds no problem where there is none, with one question to the model and one to the embedder', async () => {
  const { diagnoses, server } = await healthy();
  expect((await diagnoses()).filter(({ status }) => status !== 'ok')).toEqual([
    { check: 'desk: exam', status: 'note', detail: expect.stringContaining('winnow eval model desk') },
  ]);
  expect([server.chats.length, server.embedded.length]).toEqual([1, 1]);
});

it.each<[string, (place: Place) => unknown, string, RegExp]>([
  ['a misspelt key', ({ configure }) => configure('[router]\nlan_alowlist = []'), 'configuration', /lan_alowlist/u],
  [
    'a server that is down',
    async ({ configure }) => configure(scriptedToml(await deadServer())),
    'desk: reach',
    /Start it/u,
  ],
  [
    'a server that ignores the schema',
    async ({ configure }) => configure(scriptedToml(await serverFor(() => 'Looks like an invoice!'))),
    'desk: reach',
    /JSON schema: update it/u,
  ],
  [
    'a server that lists its model and cannot chat',
    async ({ configure }) => configure(scriptedToml(await serverFor(() => 500))),
    'desk: reach',
    /restart it.*500/u,
  ],
  ['a failed exam', failExam, 'desk: exam', /Set weak = true/u],
  ['a file that is no database', ({ database }) => writeFileSync(database, 'x'.repeat(999)), 'database', /a backup/u],
  [
    'a newer database',
    ({ database }) => withDatabase(database, (open) => open.pragma('user_version = 999')),
    'database',
    /Update Winnow/u,
  ],
])('names %s, with its fix', async (_, spoil, check, fix) => {
  const place = await healthy();
  await spoil(place);
  const wrongUsage = check === 'configuration' || undefined;
  const detail = expect.stringMatching(fix);
  expect(await place.diagnoses()).toContainEqual({ check, status: 'problem', detail, wrongUsage });
});

it.each(['projects', 'revisions', 'sqlite_autoindex_exams_1'])(
  'names damage to %s, and goes on to the models',
  async (table) => {
    const { database, diagnoses } = await healthy();
    damageTable(database, table);
    const found = await diagnoses();
    expect(found).toContainEqual({ check: 'database', status: 'problem', detail: expect.stringMatching(/a backup/u) });
    expect(found.at(-1)).toMatchObject({ check: 'embedder', status: 'ok' });
  },
);

it.skipIf(process.platform === 'win32')('says how to close a database that others can read', async () => {
  const { database, diagnoses } = await healthy();
  chmodSync(database, 0o644);
  expect((await diagnoses()).find(({ status }) => status === 'problem')?.detail).toContain(`chmod 600 ${database}`);
});

it('says why a backend may not see confidential items', async () => {
  const { configure, server, diagnoses } = await healthy();
  configure(scriptedToml(server, 'locality = "lan"'));
  const detail = expect.stringMatching(/May not.*lan_allowlist/u);
  expect(await diagnoses()).toContainEqual({ check: 'desk: privacy', status: 'note', detail });
});
