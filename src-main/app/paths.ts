import { isAbsolute, relative, resolve, sep } from 'node:path';
import { realPath } from '../platform/real-path.ts';
import type { Winnow } from './winnow.ts';

export { realPath };

/** A folder is within itself. */
export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

/**
 * The one name by which a project knows a file or folder: absolute, and as first given where links give it several.
 * Where nothing is kept, it stays as it was typed.
 */
export function sourcePath({ store, transient }: Winnow, projectId: number, path: string): string {
  if (transient) return path;
  const target = realPath(path);
  const same = store.sources
    .all(projectId)
    .find(({ kind, location }) => kind === 'path' && realPath(location) === target);
  return same?.location ?? resolve(path);
}
