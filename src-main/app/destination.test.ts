import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { appWith } from '../../testing/app.ts';
import { signal } from '../../testing/router.ts';
import { backUp } from './backup.ts';
import { exportToFile } from './export.ts';
import { importInputs } from './import.ts';
import { createProject } from './projects.ts';
import { saveReport } from './report.ts';

const CONTENT = '<p>The only copy</p>';

/** The project "other" reads `single.html` and the directory `inbox`, in which a symlink leads to `linked.html`. */
async function createTwoProjects() {
  const app = await appWith([{ text: 'Invoice for timber' }]);
  const getPath = (name) => join(app.folder, name);
  mkdirSync(getPath('inbox'));
  for (const name of ['single.html', 'inbox/page.html', 'linked.html']) writeFileSync(getPath(name), CONTENT);
  symlinkSync(getPath('single.html'), getPath('alias.html'));
  symlinkSync(getPath('linked.html'), getPath('inbox/link.html'));
  const other = createProject(app.winnow, { name: 'other' });
  await importInputs(app.winnow, other.id, [{ path: getPath('single.html') }, { path: getPath('inbox') }], { signal });
  return { ...app, getPath };
}

describe.each([
  [
    'export',
    ({ winnow, projectId }, path) => exportToFile(winnow, { projectId, format: 'csv', signal }, path),
    'other',
  ],
  ['report', async ({ winnow, projectId }, path) => saveReport(winnow, projectId, path), 'other'],
  ['backup', async ({ winnow }, path) => backUp(winnow, path), 'exists'],
])('%s', (_, writeOutput, expectedMessage) => {
  it('replaces no file that another project reads', async () => {
    const app = await createTwoProjects();
    for (const path of ['single.html', 'inbox/page.html', 'alias.html', 'linked.html'].map(app.getPath)) {
      await expect(writeOutput(app, path)).rejects.toThrow(expectedMessage);
      expect(readFileSync(path, 'utf8')).toBe(CONTENT);
    }
    await expect(writeOutput(app, app.winnow.configFile)).rejects.toThrow(/own files|exists/u);
  });
});

it("exports a new file into another project's directory", async () => {
  const { winnow, projectId, getPath } = await createTwoProjects();
  await exportToFile(winnow, { projectId, format: 'csv', signal }, getPath('inbox/new.csv'));
  expect(readFileSync(getPath('inbox/new.csv'), 'utf8')).toContain('Invoice for timber');
});
