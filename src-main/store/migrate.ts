import Database from 'better-sqlite3';
import { WinnowError } from '../domain/errors.ts';
import { initial } from './migrations/001-initial.ts';
import { convertToRevisions } from './migrations/002-convert.ts';
import { revisions } from './migrations/002-revisions.ts';
import { scores } from './migrations/003-scores.ts';
import { Queries } from './queries.ts';
import { copyDatabase } from './upkeep.ts';

/** A database's format version is how many of these it has had. A released one is never edited. */
export const MIGRATIONS: readonly string[] = [initial, revisions, scores];

/** By migration, the step that follows its SQL and moves the rows that SQL alone cannot. */
const CONVERSIONS = new Map([[revisions, convertToRevisions]]);

function versionOf(database: Database.Database, latest: number): number {
  const version = database.pragma('user_version', { simple: true }) as number;
  if (version > latest) {
    throw new WinnowError(
      `${database.name} was written by a newer Winnow, and is untouched. Update Winnow to open it.`,
    );
  }
  return version;
}

/** Through a connection of its own, since SQLite makes no copy from inside a transaction. */
function backUp(file: string, version: number): void {
  const reader = new Database(file, { readonly: true });
  try {
    copyDatabase(reader, `${file}.v${version}.backup`);
  } finally {
    reader.close();
  }
}

/** Backs the database up beside itself, then applies every pending migration or none. */
export function migrate(database: Database.Database, migrations: readonly string[] = MIGRATIONS): void {
  if (versionOf(database, migrations.length) === migrations.length) return;
  const apply = database.transaction(() => {
    // Asked again under the write lock, since another process may have migrated meanwhile.
    const version = versionOf(database, migrations.length);
    if (version === migrations.length) return;
    if (version > 0) backUp(database.name, version);
    for (const migration of migrations.slice(version)) {
      database.exec(migration);
      CONVERSIONS.get(migration)?.(new Queries(database));
    }
    database.pragma(`user_version = ${migrations.length}`);
  });
  apply.immediate();
}
