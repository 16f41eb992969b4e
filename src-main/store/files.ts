import { existsSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Source } from '../domain/source.ts';
import { listLocationAliases } from './locations.ts';
import type { Queries } from './queries.ts';

export interface FileOwner extends Pick<Source, 'id' | 'kind' | 'location'> {
  readonly projectId: number;
}

export interface StoredFile {
  readonly id: number;
  readonly isNew: boolean;
  readonly isPasted: boolean;
}

/** Finds or adds the file at `path`, and records that `source` covers it. */
export function registerFile(sql: Queries, source: FileOwner, path: string): StoredFile {
  const isPasted = source.kind === 'pasted' && source.location === path;
  const aliases = isPasted ? [] : listLocationAliases(path);
  const location = aliases.at(-1) ?? path;
  const known = sql.get<{ id: number; aliases: string }>(
    'SELECT id, aliases FROM files WHERE location = ? AND project_id = ?',
    location,
    source.projectId,
  );
  const allAliases = JSON.stringify([...new Set([...(JSON.parse(known?.aliases ?? '[]') as string[]), ...aliases])]);
  const id =
    known?.id ??
    Number(sql.run('INSERT INTO files VALUES (NULL, ?, ?, ?)', source.projectId, location, allAliases).lastInsertRowid);
  if (known && known.aliases !== allAliases) sql.run('UPDATE files SET aliases = ? WHERE id = ?', allAliases, id);
  sql.run(
    'INSERT INTO source_files VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET path = excluded.path',
    id,
    source.id,
    path,
  );
  return { id, isNew: !known, isPasted };
}

/** Whether `location` is a path at which there is no longer a file, or only an empty one, as a rotation leaves. */
export function isMissingFile(location: string): boolean {
  if (!isAbsolute(location)) return false;
  const stats = existsSync(location) ? statSync(location) : undefined;
  return !stats?.isFile() || stats.size === 0;
}
