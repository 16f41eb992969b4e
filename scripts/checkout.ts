import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from './fingerprint.ts';
import { handOver, ROOT, say, step } from './processes.ts';

export const PACKAGES: string = join(ROOT, 'node_modules');
const STAMPS = join(PACKAGES, '.cache', 'winnow');
/** npm writes this last, so an interrupted install lacks it. */
const INSTALL_RECORD = join(PACKAGES, '.package-lock.json');

const TOOL_PACKAGES = {
  'electron-vite': 'electron-vite',
  oxfmt: 'oxfmt',
  oxlint: 'oxlint',
  playwright: '@playwright/test',
  tsc: 'typescript',
  vitest: 'vitest',
};
type Tool = keyof typeof TOOL_PACKAGES;

/** A tool's own script. Node runs it the same way everywhere, which is not so of the shims in node_modules/.bin. */
export function toolScript(tool: Tool): string {
  const folder = join(PACKAGES, TOOL_PACKAGES[tool]);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { bin: Record<Tool, string> };
  return join(folder, bin[tool]);
}

export function runTool(tool: Tool, args: readonly string[]): Promise<number> {
  return handOver(process.execPath, [toolScript(tool), ...args]);
}

/** Does `work` unless its inputs, and what it left behind, are as they were when it last succeeded. */
async function refresh(
  name: string,
  inputs: string,
  outputs: () => string,
  work: () => Promise<unknown>,
): Promise<void> {
  const stamp = join(STAMPS, name);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs + outputs()) return;
  await work();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, inputs + outputs());
}

function npm(args: readonly string[]): Promise<string> {
  const script = process.env.npm_execpath;
  return script?.endsWith('npm-cli.js')
    ? step(process.execPath, [script, ...args])
    : step('npm', args, { shell: process.platform === 'win32' });
}

/** Also repairs an install made by hand: under an old Node, npm silently leaves out the native packages. */
export function installPackages(): Promise<void> {
  const inputs = fingerprint([join(ROOT, 'package-lock.json')]) + process.platform + process.arch;
  const installed = (): string =>
    fingerprint([INSTALL_RECORD]) +
    readdirSync(PACKAGES)
      .filter((name) => !name.startsWith('.'))
      .join();
  return refresh('install', inputs, installed, () => {
    say('Installing packages...');
    const command = existsSync(INSTALL_RECORD) ? ['install', '--no-save'] : ['ci'];
    // No package needs its install script, and Winnow's own `prepare` would come back here.
    const flags = ['--ignore-scripts', '--include=dev', '--include=optional', '--no-audit', '--no-fund'];
    // Under `prepare`, the settings of the npm that is packing or installing Winnow are inherited.
    return npm([...command, ...flags, '--global=false', '--dry-run=false', '--loglevel=error']);
  });
}

const BUILD_INPUTS = [
  'src-main',
  'src-preload',
  'src-renderer',
  'resources',
  'scripts/packaging',
  'electron.vite.config.ts',
  'tsconfig.json',
  'package.json',
  'package-lock.json',
];

export function build(): Promise<void> {
  const inputs = fingerprint(BUILD_INPUTS.map((path) => join(ROOT, path)));
  const built = (): string => fingerprint([join(ROOT, 'out')]);
  return refresh('build', inputs, built, () => {
    say('Building...');
    return step(process.execPath, [toolScript('electron-vite'), 'build']);
  });
}
