import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cliIn } from '../../testing/cli.ts';
import { serverFor } from '../../testing/router.ts';
import { scriptedToml } from '../../testing/scripted-server.ts';

const CRITERIA = ['--criteria', 'Accept invoices.'];

it('sends a new file in a confidential directory to no hosted backend, whichever command reads it', async () => {
  const server = await serverFor();
  const cli = cliIn({
    'winnow.toml': scriptedToml(server).replace('locality = "local"', 'locality = "hosted"'),
    'all/hr/old.txt': 'Zanzibar salaries.',
    'all/public.txt': 'A public invoice.',
  });
  await cli.run(['triage', 'all/hr', ...CRITERIA, '--project', 'hr', '--confidential']);
  writeFileSync(join(cli.folder, 'all/hr/new.csv'), 'text,label\nZanzibar dismissal.,yes\n');
  symlinkSync(join(cli.folder, 'all/hr'), join(cli.folder, 'link'));

  for (const args of [
    ['triage', 'all/hr/new.csv', ...CRITERIA],
    ['triage', 'link/new.csv', ...CRITERIA, '--project', 'other'],
    ['scan', '--deep', 'all/hr/new.csv'],
    ['read', 'link/new.csv'],
  ]) {
    expect((await cli.rows(args)).rows, args.join(' ')).toMatchObject([{ confidential: true }]);
  }
  await cli.run(['eval', 'accuracy', 'all/hr/new.csv', ...CRITERIA, '--label-column', 'label']);
  await cli.run(['triage', 'all', '--project', 'other']);
  await cli.run(['delete', '--all', '--project', 'hr']);
  await cli.run(['sync', '--project', 'other']);

  expect(server.chats.map(({ item }) => item)).toEqual(['A public invoice.']);
}, 120_000);
