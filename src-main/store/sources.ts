import { UsageError } from '../domain/errors.ts';
import type { Reading, Source } from '../domain/source.ts';
import type { Sql } from './sql.ts';

type SourceRow = Omit<Source, 'confidential' | 'watched' | keyof Reading> & {
  confidential: number;
  watched: number;
  reading: string;
};

export type SourceChange = Partial<Pick<Source, 'confidential' | 'watched'>> & Reading;

const OCCURRENCES = 'source_files sf CROSS JOIN occurrences o ON o.file_id = sf.file_id AND o.is_superseded = 0';

const SOURCES = `
  SELECT id, kind, location, confidential, watched, reading, last_success AS lastSuccess, last_error AS lastError,
    (SELECT count(*) FROM ${OCCURRENCES} WHERE sf.source_id = s.id) AS items,
    (SELECT count(*) FROM ${OCCURRENCES} CROSS JOIN items i ON i.id = o.item_id WHERE sf.source_id = s.id AND i.confidential)
      AS confidentialItems
  FROM sources s`;

function toSource({ reading, ...row }: SourceRow): Source {
  return { ...row, ...(JSON.parse(reading) as Reading), confidential: !!row.confidential, watched: !!row.watched };
}

export class Sources {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  all(projectId: number): Source[] {
    return this.#sql.all<SourceRow>(`${SOURCES} WHERE project_id = ? ORDER BY id`, projectId).map(toSource);
  }

  get(projectId: number, id: number): Source {
    const row = this.#sql.get<SourceRow>(`${SOURCES} WHERE project_id = ? AND id = ?`, projectId, id);
    if (!row) throw new UsageError('That source no longer exists.');
    return toSource(row);
  }

  at(projectId: number, location: string): Source | undefined {
    return this.#sql
      .all<SourceRow>(`${SOURCES} WHERE project_id = ? AND location = ?`, projectId, location)
      .map(toSource)[0];
  }

  /** What the owner imported, and the item's own file as it was named then. Undefined where that was no path. */
  pathsOf(itemId: number): { location: string; file: string } | undefined {
    return this.#sql.all<{ location: string; file: string }>(
      `SELECT s.location, sf.path AS file FROM items i JOIN occurrences o ON o.id = i.occurrence_id
       JOIN source_files sf ON sf.file_id = o.file_id JOIN sources s ON s.id = sf.source_id WHERE i.id = ? AND s.kind = 'path'`,
      itemId,
    )[0];
  }

  idAt(projectId: number, location: string): number | undefined {
    return this.#sql.column<number>(
      'SELECT id FROM sources WHERE project_id = ? AND location = ?',
      projectId,
      location,
    )[0];
  }

  /** The name of a project that has read the file at `realPath`, under that name or through a symlink. */
  findReadingProject(realPath: string): string | undefined {
    return this.#sql.column<string>(
      'SELECT name FROM files JOIN projects p ON p.id = project_id WHERE location = ?',
      realPath,
    )[0];
  }

  /** The files and folders, in any project, that are confidential or have brought a confidential item. */
  confidentialPaths(): string[] {
    return this.#sql.column<string>(
      `SELECT location FROM sources s JOIN projects p ON p.id = s.project_id
       WHERE kind = 'path' AND (s.confidential OR p.confidential)
       UNION SELECT location FROM ${OCCURRENCES} JOIN sources s ON s.id = sf.source_id
       JOIN items i ON i.id = o.item_id WHERE kind = 'path' AND i.confidential`,
    );
  }

  /** Finds or adds a source. Adding it again can make it confidential, and never the reverse. */
  add(
    projectId: number,
    { kind, location, confidential, columns, since }: Pick<Source, 'kind' | 'location' | 'confidential'> & Reading,
  ): number {
    const [id = 0] = this.#sql.column<number>(
      `INSERT INTO sources (project_id, kind, location, confidential, watched, reading) VALUES (?, ?, ?, ?, ?, '{}')
       ON CONFLICT DO UPDATE SET confidential = confidential OR excluded.confidential RETURNING id`,
      projectId,
      kind,
      location,
      +confidential,
      +(kind !== 'pasted'),
    );
    this.update(id, { columns, since });
    return id;
  }

  /** Changes what is given. A change to how it is read has every file read again. */
  update(id: number, { confidential, watched, ...reading }: SourceChange): void {
    const patch = JSON.stringify(reading);
    this.#sql.write(() => {
      this.#sql.run(
        `DELETE FROM stamps WHERE source_id = (SELECT id FROM sources WHERE id = ? AND json_patch(reading, ?) != reading)`,
        id,
        patch,
      );
      this.#sql.run(
        `UPDATE sources SET confidential = coalesce(?, confidential), watched = coalesce(?, watched),
           reading = json_patch(reading, ?) WHERE id = ?`,
        confidential === undefined ? null : +confidential,
        watched === undefined ? null : +watched,
        patch,
        id,
      );
    });
  }

  /** For each file or feed, a mark of the state in which it was last read whole. */
  stamps(id: number): Map<string, string> {
    const rows = this.#sql.all<{ file: string; stamp: string }>(
      'SELECT file, stamp FROM stamps WHERE source_id = ?',
      id,
    );
    return new Map(rows.map(({ file, stamp }) => [file, stamp]));
  }

  saveStamps(id: number, stamps: readonly (readonly [file: string, stamp: string])[]): void {
    this.#sql.write(() => {
      for (const [file, stamp] of stamps)
        this.#sql.run('INSERT OR REPLACE INTO stamps VALUES (?, ?, ?)', id, file, stamp);
    });
  }

  saveOutcome(id: number, error: string | null): void {
    this.#sql.run(
      'UPDATE sources SET last_error = @error, last_success = iif(@error IS NULL, @now, last_success) WHERE id = @id',
      {
        id,
        error,
        now: Date.now(),
      },
    );
  }
}
