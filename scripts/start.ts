import { join, relative } from 'node:path';
import { build } from './checkout.ts';
import { hasDisplay, IS_ROOT, prepareElectron } from './electron.ts';
import { prepareModelVariables, usesDefaultModel } from './model-choice.ts';
import { handOver, ROOT, say } from './processes.ts';

/** npm runs scripts from the project's root, and records here where the command was typed. */
const cwd = process.env.INIT_CWD ?? process.cwd();

async function launch(program: string, entry: readonly string[], args: string[]): Promise<number> {
  const model = (await usesDefaultModel(args, cwd, process.env)) ? await prepareModelVariables() : {};
  return handOver(program, [...entry, ...args], { cwd, env: { ...process.env, ...model } });
}

function runCli(args: string[]): Promise<number> {
  return launch(process.execPath, [join(ROOT, 'out', 'main', 'cli.js')], args);
}

function sortSample(): Promise<number> {
  say('There is no display, so Winnow sorts its sample pile here. For the commands, run: npm start -- --help');
  const sample = (name: string): string => relative(cwd, join(ROOT, 'resources', 'sample', name));
  return runCli(['triage', sample('items.jsonl'), '--criteria-file', sample('criteria.txt')]);
}

async function openWindow(): Promise<number> {
  const electron = await prepareElectron();
  if (IS_ROOT) say("Chromium's sandbox does not run as root, so it is off. Use an ordinary account for real piles.");
  process.env.WINNOW_NODE = process.execPath;
  return launch(electron, IS_ROOT ? [ROOT, '--no-sandbox'] : [ROOT], []);
}

export async function start(args: string[]): Promise<number> {
  await build();
  if (args.length > 0) return runCli(args);
  return hasDisplay() ? openWindow() : sortSample();
}
