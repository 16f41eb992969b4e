import { isMissingFile } from '../files.ts';
import type { Queries } from '../queries.ts';
import { getIdentity, WHOLE_FILE } from '../record-keys.ts';

/** A longer pause between two records of one file is taken for the start of another read. */
const READ_GAP_MS = 1000;

interface Row {
  readonly id: number;
  readonly projectId: number;
  readonly sourceId: number;
  readonly fileId: number;
  readonly location: string;
  readonly ownId: string;
  readonly path: string;
  readonly contentKey: string;
  readonly matchKey: string;
  readonly fetchedAt: number;
  /** When it was first classified or decided, which happens only after the read that brought it. */
  readonly handledAt: number | null;
  /** Neither a mail, a paper nor pasted. */
  readonly isJoinable: number;
}

/** For each row, a number that it shares with the rows that came from the same read of its file. */
function numberReads(rows: readonly Row[]): Map<Row, number> {
  const readNumbers = new Map<Row, number>();
  for (const inFile of Map.groupBy(rows, ({ fileId }) => fileId).values()) {
    let [readNumber, handledAt] = [0, Infinity];
    for (const [index, row] of inFile.entries()) {
      const previous = inFile[index - 1] ?? row;
      if (
        row.fetchedAt - previous.fetchedAt > READ_GAP_MS ||
        handledAt <= row.fetchedAt ||
        row.sourceId !== previous.sourceId
      )
        [readNumber, handledAt] = [readNumber + 1, Infinity];
      handledAt = Math.min(handledAt, row.handledAt ?? Infinity);
      readNumbers.set(row, readNumber);
    }
  }
  return readNumbers;
}

/** Merges `earlier`, and what was merged into it, into `latest`. */
function joinRows(sql: Queries, earlier: Row, latest: Row): void {
  const parameters = { earlier: earlier.id, latest: latest.id };
  sql.run('UPDATE items SET leader_id = @latest WHERE id = @earlier OR leader_id = @earlier', parameters);
  sql.run('UPDATE occurrences SET is_superseded = 1 WHERE id = ?', earlier.id);
  // Two decided rows that disagree are a conflict. Where only the earlier text was decided, the item has changed since.
  sql.run(
    `UPDATE revisions SET equivalent_to = @latest
     WHERE id = @earlier AND (SELECT decision FROM items WHERE id = @latest) IS NOT NULL`,
    parameters,
  );
  // The next sync reads the file again, and splits the rows if both are still in it.
  sql.run('DELETE FROM stamps WHERE source_id IN (?, ?)', earlier.sourceId, latest.sourceId);
}

/** Format 1 made a new item of an edited record, a renamed file, and a row without an id whose fields changed. */
export function joinEarlierStates(sql: Queries): void {
  const rows = sql.all<Row>(
    `SELECT i.id, i.project_id AS projectId, i.source_id AS sourceId, o.file_id AS fileId, f.location, o.own_id AS ownId,
       o.path, r.content_key AS contentKey, o.match_key AS matchKey, o.fetched_at AS fetchedAt,
       coalesce((SELECT min(judged_at) FROM verdicts WHERE item_id = i.id), i.decided_at, i.filed_at) AS handledAt,
       f.aliases != '[]' AND i.id NOT IN (SELECT item_id FROM papers)
         AND NOT EXISTS (SELECT 1 FROM originals WHERE revision_id = i.id AND kind = 'mail') AS isJoinable
     FROM items i JOIN occurrences o ON o.id = i.id JOIN revisions r ON r.id = i.id JOIN files f ON f.id = o.file_id
     ORDER BY i.id`,
  );
  const readNumbers = numberReads(rows);
  const remaining = new Set(rows.filter(({ isJoinable }) => isJoinable));
  const join = (earlier: Row, latest: Row): void => {
    joinRows(sql, earlier, latest);
    remaining.delete(earlier);
  };

  const getStateKey = ({ fileId, ownId, path, contentKey }: Row): string =>
    `${fileId} ${getIdentity(ownId, path) || `\0${contentKey}`}`;
  for (const states of Map.groupBy(remaining, getStateKey).values()) {
    const latest = states.at(-1) as Row;
    const collides = new Set(states.map((row) => readNumbers.get(row))).size < states.length;
    if (collides && getIdentity(latest.ownId, latest.path) !== WHOLE_FILE) continue;
    for (const earlier of states.slice(0, -1)) join(earlier, latest);
  }

  const wholeFiles = remaining.values().filter(({ ownId, path }) => getIdentity(ownId, path) === WHOLE_FILE);
  for (const copies of Map.groupBy(wholeFiles, ({ projectId, matchKey }) => `${projectId} ${matchKey}`).values()) {
    const latest = copies.at(-1) as Row;
    if (copies.length === 1 || isMissingFile(latest.location)) continue;
    for (const earlier of copies.filter(({ location }) => isMissingFile(location))) join(earlier, latest);
  }
}
