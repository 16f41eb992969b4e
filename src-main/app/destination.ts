import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../domain/errors.ts';
import { isWithin, realPath } from './paths.ts';
import { DATABASE_FILE, type Winnow } from './winnow.ts';

/**
 * The file to replace with an export or report, with links followed. Refuses Winnow's own files, a file that any
 * project reads, a new file that a sync of `projectId` would read, and whatever is no regular file.
 */
export function destination({ store, dataFolder, configFile }: Winnow, projectId: number, path: string): string {
  const file = resolve(path);
  const target = realPath(file);
  const exists = existsSync(file);
  if (exists && !statSync(file).isFile())
    throw new UsageError(`${file} is a folder, pipe or device. Name a file to write.`);
  if (target.startsWith(realPath(resolve(dataFolder, DATABASE_FILE))) || target === realPath(configFile))
    throw new UsageError(`${file} is one of Winnow's own files. Save under another name.`);
  for (const { id, name } of store.projects.all()) {
    for (const { kind, location, watched } of store.sources.all(id)) {
      if (kind !== 'path') continue;
      const sourcePath = realPath(location);
      if (sourcePath === target)
        throw new UsageError(`${file} is a source of the project "${name}". Save under another name.`);
      if ((exists || (watched && id === projectId)) && isWithin(sourcePath, target))
        throw new UsageError(`The project "${name}" reads its items from ${location}. Save outside that folder.`);
    }
  }
  // A symlink in a source directory can lead outside it.
  const readingProject = exists ? store.sources.findReadingProject(target) : undefined;
  if (readingProject !== undefined)
    throw new UsageError(`The project "${readingProject}" reads items from ${file}. Save under another name.`);
  return target;
}
