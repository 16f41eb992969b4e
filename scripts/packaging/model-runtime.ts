import { cpSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { basename, dirname, join, matchesGlob, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { PACKAGED_ENTRY, PACKAGED_NODE } from '../../src-main/desktop/model-runtime.ts';
import { ROOT } from '../processes.ts';

/** It finds its native libraries, and a script that it forks, by its own layout, so it cannot be bundled. */
const UNBUNDLED = ['node-llama-cpp'];
const OTHER_SERVICES = /(?<!language-model)-service\.ts$/u;

const llamaBuild = `${process.platform.replace('darwin', 'mac').replace('win32', 'win')}-${process.arch}`;
// CUDA would add 600 MB, and Vulkan drives the same cards.
const LLAMA_BUILDS = ['', '-vulkan', '-metal'].map((gpu) => `@node-llama-cpp/${llamaBuild}${gpu}`);
const LEFT_OUT = ['**/*.{map,d.ts,d.mts,d.cts}', '**/node-llama-cpp/llama/!(*.json|grammars)'];

const NODE_PREFIX = process.platform === 'win32' ? dirname(process.execPath) : dirname(dirname(process.execPath));
const NODE_LICENCE = join(NODE_PREFIX, 'LICENSE');
/** True of the builds of conda, Homebrew and Linux distributions, and not of those from nodejs.org. */
const NODE_NEEDS_LIBRARIES = process.config.variables.node_shared_zlib;

/** Whether this Node would run on another machine, and comes with its licence. */
export const NODE_IS_PORTABLE: boolean = !NODE_NEEDS_LIBRARIES && existsSync(NODE_LICENCE);

/** Adds to `found` the folder of each package that `folder` can import by these names, and of all that they need. */
function collectPackages(folder: string, names: readonly string[], found: Set<string>): Set<string> {
  for (const name of names) {
    if (name.startsWith('@node-llama-cpp/') && !LLAMA_BUILDS.includes(name)) continue;
    const manifest = manifestOf(name, folder);
    if (!manifest || found.has(dirname(manifest))) continue;
    found.add(dirname(manifest));
    const needs = JSON.parse(readFileSync(manifest, 'utf8')) as Record<string, object | undefined>;
    collectPackages(dirname(manifest), Object.keys({ ...needs.dependencies, ...needs.optionalDependencies }), found);
  }
  return found;
}

/** Undefined for an optional package that is not installed on this platform. */
function manifestOf(name: string, importer: string): string | undefined {
  try {
    return findPackageJSON(name, pathToFileURL(importer + sep));
  } catch {
    return undefined;
  }
}

function copyNode(runtime: string): void {
  cpSync(process.execPath, join(runtime, PACKAGED_NODE));
  if (existsSync(NODE_LICENCE)) cpSync(NODE_LICENCE, join(runtime, 'LICENSE-Node.txt'));
  if (!NODE_NEEDS_LIBRARIES) return;
  // Such a Node looks for its libraries in ../lib.
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  for (const library of sharedObjects.map((path) => resolve(path))) {
    if (dirname(library) === join(NODE_PREFIX, 'lib'))
      cpSync(realpathSync(library), join(runtime, 'lib', basename(library)));
  }
}

async function bundleChild(runtime: string): Promise<void> {
  await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    ssr: { noExternal: true, external: UNBUNDLED },
    build: {
      ssr: 'src-main/app/child.ts',
      target: 'node26',
      outDir: runtime,
      rolldownOptions: { external: OTHER_SERVICES, output: { entryFileNames: PACKAGED_ENTRY, codeSplitting: false } },
    },
  });
}

/** Fills `runtime` with this Node, the language model's child and the packages it imports. Returns their folders. */
export async function writeModelRuntime(runtime: string): Promise<string[]> {
  await bundleChild(runtime);
  copyNode(runtime);
  const packages = [...collectPackages(ROOT, UNBUNDLED, new Set())].sort();
  for (const folder of packages) {
    const wanted = (path: string): boolean =>
      path !== join(folder, 'node_modules') && !LEFT_OUT.some((glob) => matchesGlob(relative(ROOT, path), glob));
    cpSync(folder, join(runtime, relative(ROOT, folder)), { recursive: true, filter: wanted });
  }
  return packages;
}
