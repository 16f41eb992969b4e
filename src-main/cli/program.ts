import { Command, CommanderError } from '@commander-js/extra-typings';
import manifest from '../../package.json' with { type: 'json' };
import { errorCode, safeMessage, UsageError } from '../domain/errors.ts';
import type { StartChild } from '../platform/children.ts';
import { withHome } from '../platform/folders.ts';
import { addBackup } from './commands/backup.ts';
import { addCache } from './commands/cache.ts';
import { addDecide } from './commands/decide.ts';
import { addDelete } from './commands/delete.ts';
import { addDoctor } from './commands/doctor.ts';
import { addEval } from './commands/eval.ts';
import { addExport } from './commands/export.ts';
import { addMcp } from './commands/mcp.ts';
import { addModel } from './commands/model.ts';
import { addProjects } from './commands/projects.ts';
import { addRead } from './commands/read.ts';
import { addReport } from './commands/report.ts';
import { addRules } from './commands/rules.ts';
import { addScan } from './commands/scan.ts';
import { addSource } from './commands/source.ts';
import { addSync } from './commands/sync.ts';
import { addTriage } from './commands/triage.ts';
import { addTry } from './commands/try.ts';
import { addUsage } from './commands/usage.ts';
import { addVet } from './commands/vet.ts';
import { Context } from './context.ts';

const COMMANDS = [
  addTriage,
  addTry,
  addRules,
  addDecide,
  addSync,
  addExport,
  addReport,
  addProjects,
  addSource,
  addDelete,
  addRead,
  addScan,
  addVet,
  addEval,
  addUsage,
  addCache,
  addModel,
  addDoctor,
  addBackup,
  addMcp,
];

/** Returns the exit code. 0: done. 1: some items or files failed or wait. 2: wrong usage or configuration. */
export async function runCli(args: readonly string[], startChild: StartChild): Promise<number> {
  const program = new Command('winnow')
    .description(manifest.description)
    .version(manifest.version)
    .option('--config <file>', 'the configuration file', withHome)
    .option('--data-dir <dir>', 'the folder of the database', withHome)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  const context = new Context(program, startChild);
  for (const add of COMMANDS) add(context);

  process.stdout.on('error', (error) => {
    // A reader such as `head` has simply seen enough.
    if (errorCode(error) === 'EPIPE') process.exit(context.exitCode);
    context.progress.say(`The output could not be written. ${safeMessage(error)}`);
    process.exit(1);
  });
  // The rows must still arrive when nobody reads the messages.
  process.stderr.on('error', () => {});
  try {
    await program.parseAsync(args, { from: 'user' });
    return context.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    context.progress.say(safeMessage(error));
    return error instanceof UsageError ? 2 : 1;
  } finally {
    context.close();
  }
}
