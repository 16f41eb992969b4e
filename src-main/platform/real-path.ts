import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** Absolute, with links followed as far as the path exists. */
export function realPath(path: string): string {
  const full = resolve(path);
  if (existsSync(full)) return realpathSync.native(full);
  return dirname(full) === full ? full : join(realPath(dirname(full)), basename(full));
}

/** The absolute path with its symlinks resolved one at a time from the root. The last entry is the real path. */
export function listPathAliases(path: string): string[] {
  const absolutePath = resolve(path);
  const resolvedPath = realPath(absolutePath);
  if (resolvedPath === absolutePath) return [absolutePath];
  const aliases = listPathAliases(dirname(absolutePath)).map((parent) => join(parent, basename(absolutePath)));
  return [...new Set(aliases).difference(new Set([resolvedPath])), resolvedPath];
}
