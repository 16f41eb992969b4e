import { dirname } from 'node:path';
import { listPathAliases } from '../platform/real-path.ts';

export function isUrl(location: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//iu.test(location);
}

/** Every name of a path or URL, the canonical one last. A URL has no credentials or fragment. */
export function listLocationAliases(location: string): string[] {
  if (!isUrl(location)) return listPathAliases(location);
  const url = URL.parse(location);
  return [url ? Object.assign(url, { username: '', password: '', hash: '' }).href : location];
}

/** Whether `location` is one of `roots`, or a path under one. */
export function isUnderAny(roots: ReadonlySet<string>, location: string): boolean {
  if (roots.has(location)) return true;
  const parent = dirname(location);
  return !isUrl(location) && parent !== location && isUnderAny(roots, parent);
}
