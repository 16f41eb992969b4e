import { join } from 'node:path';
import { build, installPackages, runTool } from './checkout.ts';
import { fail, handOver, ROOT } from './processes.ts';

// Some tasks load late because they use packages, which a fresh clone does not have yet.
const tasks: Record<string, (args: string[]) => Promise<number>> = {
  start: async (args) => (await import('./start.ts')).start(args),
  test: async (args) => (await import('./run-tests.ts')).runTests(args),
  build: () => build().then(() => 0),
  package: async (args) => (await import('./packaging/package.ts')).packageApp(args),
  bench: (args) => handOver(process.execPath, [join(ROOT, 'bench', 'run.ts'), ...args], { cwd: process.env.INIT_CWD }),
  lint: (args) => runTool('oxlint', ['--deny-warnings', ...args]),
  format: (args) => runTool('oxfmt', args),
  typecheck: (args) => runTool('tsc', args),
};

try {
  const [name = '', ...args] = process.argv.slice(2);
  const task = tasks[name];
  if (!task) throw new Error(`Name one of these tasks: ${Object.keys(tasks).join(', ')}.`);
  // npm prepares a git package with a second npm, which inherits --global and overwrites the first one's files.
  if (process.env.npm_config_global === 'true' && process.env._PACOTE_NO_PREPARE_)
    throw new Error('npm cannot install this globally from git. Run "npm pack URL", and install the file it makes.');
  await installPackages();
  process.exitCode = await task(args);
} catch (error) {
  fail(error);
}
