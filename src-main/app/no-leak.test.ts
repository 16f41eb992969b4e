import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serverFor } from '../../testing/router.ts';
import { formatRis, Workspace } from '../../testing/workspace.ts';
import { deleteSource } from './deletion.ts';
import { markConfidential } from './review.ts';
import { updateSource } from './sources.ts';

const SECRET = 'zanzibar';
const PUBLIC = 'timber';
const COMMANDS: [string, (context, path: string) => Promise<void>][] = [
  ['triage in the same project', ({ project }, path) => project.triagePath(path)],
  ['triage in another project', ({ workspace }, path) => workspace.openProject('other').triagePath(path)],
  ['triage without a project', ({ workspace }, path) => workspace.triageWithoutProject(path)],
  ['scan --deep', ({ workspace }, path) => workspace.scanDeeply(path)],
];

async function createWorkspace(files) {
  const workspace = new Workspace(await serverFor(), files);
  onTestFinished(() => workspace[Symbol.dispose]());
  return workspace;
}

/** The public marker shows that the mock was reachable, so the absence of the secret one means something. */
function expectOnlyPublicRequests(workspace) {
  const requests = workspace.drainRequests();
  expect(requests.includes(SECRET), 'confidential text was sent').toBe(false);
  expect(requests.includes(PUBLIC), 'public text was sent').toBe(true);
}

describe('a new file in a confidential source', () => {
  async function createConfidentialSource() {
    const workspace = await createWorkspace({
      'docs/hr/old.txt': `The old ${SECRET} salary review.`,
      'docs/hr-public/invoice.txt': `An invoice for ${PUBLIC}.`,
    });
    const project = workspace.openProject('staff');
    await project.triagePath('docs/hr', { confidential: true });
    workspace.writeFile('docs/hr/new.txt', `A new ${SECRET} complaint.`);
    symlinkSync(workspace.getPath('docs/hr'), workspace.getPath('link'), 'junction');
    return { workspace, project };
  }

  describe.each(COMMANDS)('is not sent by %s', (_, runCommand) => {
    it.each(['docs/hr/new.txt', 'docs', 'link/new.txt'])('of %s', async (path) => {
      const context = await createConfidentialSource();
      await runCommand(context, path);
      await runCommand(context, 'docs/hr-public');
      expectOnlyPublicRequests(context.workspace);
    });
  });

  it('is not sent by sync when the parent directory is a source too', async () => {
    const { workspace, project } = await createConfidentialSource();
    await project.importPath('docs/hr');
    await project.importPath('docs');
    // More files than one read batch, so that the two sources take turns.
    for (let index = 0; index < 300; index++) workspace.writeFile(`docs/hr/${index}.txt`, `Case ${index}: ${SECRET}.`);
    await project.syncSources();
    await project.classifyItems();
    expectOnlyPublicRequests(workspace);
    expect(project.listRows().filter(({ standing }) => standing.queue === 'waiting')).toHaveLength(302);
  });
});

describe('switching a source to confidential', () => {
  const FILES = { 'docs/hr/case.txt': `A ${SECRET} complaint.`, 'docs/invoice.txt': `An invoice for ${PUBLIC}.` };

  it.each(['staff', 'other'])('covers items that a source of the project %s imported first', async (name) => {
    const workspace = await createWorkspace(FILES);
    const [firstProject, project] = [workspace.openProject(name), workspace.openProject('staff')];
    await firstProject.importPath('docs');
    await project.importPath('docs/hr');
    updateSource(workspace.winnow, project.id, project.getSourceId('docs/hr'), { confidential: true });
    await firstProject.classifyItems();
    expectOnlyPublicRequests(workspace);
    expect(firstProject.getRow(SECRET).item.confidential).toBe(true);
  });

  it('covers a paper of which that source holds a further record', async () => {
    const workspace = await createWorkspace({
      ...FILES,
      'public.ris': formatRis('10.1000/a', `Trial of ${SECRET}`, 'An abstract.'),
      'private.ris': formatRis('10.1000/a', `Trial of ${SECRET}`),
    });
    const project = workspace.openProject('staff');
    for (const path of ['public.ris', 'private.ris', 'docs/invoice.txt']) await project.importPath(path);
    updateSource(workspace.winnow, project.id, project.getSourceId('private.ris'), { confidential: true });
    await project.classifyItems();
    expectOnlyPublicRequests(workspace);
  });

  it('still covers its items after the source that imported them first is deleted', async () => {
    const workspace = await createWorkspace(FILES);
    const project = workspace.openProject('staff');
    for (const path of ['docs', 'docs/hr']) await project.importPath(path);
    updateSource(workspace.winnow, project.id, project.getSourceId('docs/hr'), { confidential: true });
    await deleteSource(workspace.winnow, project.id, project.getSourceId('docs'));
    await project.triagePath('docs/invoice.txt');
    expectOnlyPublicRequests(workspace);
    expect(project.getRow(SECRET).item.confidential).toBe(true);
  });
});

describe('a column named is_confidential', () => {
  const formatTable = (flag) => `id,text,is_confidential\n1,A ${SECRET} complaint,${flag}\n2,Buy ${PUBLIC},false\n`;

  it('withholds its rows', async () => {
    const workspace = await createWorkspace({ 'a.csv': formatTable(true) });
    await workspace.triageWithoutProject('a.csv');
    expectOnlyPublicRequests(workspace);
  });

  it('withholds a known row once a sync finds it set', async () => {
    const workspace = await createWorkspace({ 'a.csv': formatTable(false) });
    const project = workspace.openProject('staff');
    await project.importPath('a.csv');
    workspace.writeFile('a.csv', formatTable(true));
    await project.syncSources();
    await project.classifyItems();
    expectOnlyPublicRequests(workspace);
  });
});

it('withholds an edit of a marked file whose former text reappears as a backup', async () => {
  const content = `A ${SECRET} complaint.`;
  const workspace = await createWorkspace({ 'docs/a.txt': content, 'docs/b.txt': `Buy ${PUBLIC}.` });
  const project = workspace.openProject('staff');
  await project.importPath('docs');
  markConfidential(workspace.winnow, project.id, [project.getRow(SECRET).id]);
  workspace.writeFile('docs/a-backup.txt', content);
  workspace.writeFile('docs/a.txt', `${content} Resolved.`);
  await project.syncSources();
  await project.classifyItems();
  expectOnlyPublicRequests(workspace);
});

describe('a new entry in a confidential feed', () => {
  async function createConfidentialFeed() {
    let entryCount = 1;
    const server = createServer((request, response) => {
      const marker = request.url === '/hr.xml' ? SECRET : PUBLIC;
      const entries = Array.from(
        { length: entryCount },
        (_, index) => `<item><guid>${marker}${index}</guid><title>Case ${index} about ${marker}</title></item>`,
      );
      response.end(`<rss version="2.0"><channel><title>Feed</title>${entries.join('')}</channel></rss>`);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    const workspace = await createWorkspace({});
    const project = workspace.openProject('staff');
    await project.triagePath(`http://reader:password@${host}/hr.xml`, { confidential: true });
    entryCount += 1;
    return { workspace, project, host };
  }

  describe.each(COMMANDS)('is not sent by %s', (_, runCommand) => {
    it.each(['http://HOST/hr.xml', 'http://other:password@HOST/hr.xml', 'HTTP://HOST/news/../hr.xml#top'])(
      'of %s',
      async (url) => {
        const context = await createConfidentialFeed();
        await runCommand(context, url.replace('HOST', context.host));
        await runCommand(context, `http://${context.host}/news.xml`);
        expectOnlyPublicRequests(context.workspace);
      },
    );
  });

  it('is not sent by sync', async () => {
    const { workspace, project, host } = await createConfidentialFeed();
    expect((await project.syncSources()).addedIds).toHaveLength(1);
    await project.triagePath(`http://${host}/news.xml`);
    expectOnlyPublicRequests(workspace);
  });
});
