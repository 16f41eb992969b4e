import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, messageOf, say, step } from './processes.ts';

export const CACHE: string = resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'winnow-runtimes');

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

export function isFinished(path: string): boolean {
  return existsSync(path) && !existsSync(`${path}.unfinished`);
}

function makerIsAlive(marker: string): boolean {
  try {
    const pid = Number(readFileSync(marker, 'utf8'));
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * Has `make` create `path`, unless an earlier run finished it. A conda environment cannot be built aside and then
 * moved, so a marker that holds the maker's process id tells work in progress from the remains of a killed run.
 */
export async function makeOnce(path: string, make: () => Promise<unknown>): Promise<string> {
  const marker = `${path}.unfinished`;
  if (makerIsAlive(marker))
    say(`Waiting for another run to finish ${path}. If there is none, delete it and ${marker}.`);
  while (makerIsAlive(marker)) await sleep(250);
  if (isFinished(path)) return path;

  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(marker, String(process.pid));
  remove(path);
  try {
    await make();
  } catch (error) {
    remove(path);
    remove(marker);
    throw error;
  }
  remove(marker);
  return path;
}

export async function micromamba(...args: readonly string[]): Promise<string> {
  const program = findProgram('micromamba');
  if (!program) throw new Error('micromamba, which could fetch it from conda-forge, is not installed.');
  return step(program, [...args, '--override-channels', '--channel', 'conda-forge']);
}

interface CondaSource {
  readonly folder: string;
  readonly spec: string;
  /** How to install the program manually. */
  readonly advice: string;
}

/** The path of a program from conda-forge's package `spec`, kept in `folder` of the cache. */
export async function condaProgram(name: string, { folder, spec, advice }: CondaSource): Promise<string> {
  const prefix = join(CACHE, folder);
  try {
    await makeOnce(prefix, () => {
      say(`Fetching ${spec} from conda-forge into ${prefix}...`);
      return micromamba('create', '--yes', '--quiet', '--prefix', prefix, spec);
    });
  } catch (error) {
    throw new Error(`${advice}\n${messageOf(error)}`, { cause: error });
  }
  const program = findProgram(name, [join(prefix, 'bin'), prefix, join(prefix, 'Library', 'bin')]);
  if (!program) throw new Error(`${name} is missing from ${prefix}. Delete that folder and try again.`);
  return program;
}
