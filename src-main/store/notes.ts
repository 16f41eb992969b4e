import { GROUP_IDS, GROUP_MEMBERS, listLeaderIds } from './groups.ts';
import { indexed } from './search.ts';
import type { Sql } from './sql.ts';

const SEPARATOR = '\n\n';

function writeNote(sql: Sql, id: number, note: string): void {
  sql.run('DELETE FROM notes WHERE item_id = ?', id);
  if (note === '') return;
  sql.run('INSERT INTO notes VALUES (?, ?)', id, note);
  sql.run('INSERT INTO note_search (rowid, words) VALUES (?, ?)', id, indexed(note));
}

/** Adds a paragraph to the note of an unmerged item, unless the note has it. */
export function appendNote(sql: Sql, id: number, paragraph: string): void {
  const [note] = sql.column<string>('SELECT note FROM notes WHERE item_id = ?', id);
  if (note === undefined) writeNote(sql, id, paragraph);
  else if (!(SEPARATOR + note + SEPARATOR).includes(SEPARATOR + paragraph + SEPARATOR))
    writeNote(sql, id, note + SEPARATOR + paragraph);
}

/** The owner's own words about items. No judge reads them. The note of merged items is their notes joined. */
export class Notes {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** Replaces the note that `load` returns. An empty note removes it. */
  save(id: number, note: string): void {
    this.#sql.write(() => {
      const [leader] = listLeaderIds(this.#sql, [id]);
      if (leader === undefined || this.load([id]).get(id) === note) return;
      this.#sql.run(`DELETE FROM notes WHERE item_id IN (${GROUP_IDS})`, { leader });
      writeNote(this.#sql, leader, note);
    });
  }

  load(ids: readonly number[]): Map<number, string> {
    const rows = this.#sql.all<{ id: number; note: string }>(
      `SELECT asked.id, note FROM ${GROUP_MEMBERS} CROSS JOIN notes ON item_id = member.id ORDER BY member.id`,
      JSON.stringify(ids),
    );
    return new Map(
      Map.groupBy(rows, ({ id }) => id)
        .entries()
        .map(([id, notes]) => [id, [...new Set(notes.map(({ note }) => note))].join(SEPARATOR)]),
    );
  }
}
