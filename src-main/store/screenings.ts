import { trustOf, type Finding, type Place } from '../domain/screening.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { findConfidentialIds } from './confidentiality.ts';
import { amend } from './evidence.ts';
import { settleMerges } from './merges.ts';
import { hasRevision } from './revisions.ts';
import { ID_LIST, type Sql } from './sql.ts';

type Finder = 'screen' | 'analyst' | 'owner';
type FindingRow = Omit<Finding<string>, 'quoted'> & {
  ownerId: number;
  itemId: number;
  quoted: number;
  place: Place;
};

/** Findings, and the trust that follows from them. */
export class Screenings {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** Items that this edition of the screen has not seen, less those that it failed on and nobody has retried. */
  due(projectId: number, edition: string): number[] {
    return this.#sql.column<number>(
      'SELECT id FROM items WHERE +project_id = ? AND revision_id IS NOT NULL AND coalesce(screened_with != ?, failure IS NULL) ORDER BY id',
      projectId,
      edition,
    );
  }

  /**
   * Replaces the screen's earlier findings. The analyst's and the owner's stay. Here and below, a result for a
   * `revisionId` that has been replaced is dropped.
   */
  save(
    screened: readonly (readonly [id: number, findings: readonly Finding[], revisionId?: number])[],
    edition: string,
  ): void {
    this.#sql.write(() => {
      const current = screened.filter(([id, , revisionId]) => hasRevision(this.#sql, id, revisionId));
      const ids = current.map(([id]) => id);
      amend(this.#sql, ids, () => {
        for (const [id, findings] of current) {
          this.#sql.run(
            "DELETE FROM findings WHERE found_by = 'screen' AND revision_id = (SELECT revision_id FROM items WHERE id = ?)",
            id,
          );
          for (const finding of findings) this.#insert(id, finding, 'screen');
        }
        this.#sql.run(`UPDATE items SET screened_with = ? WHERE id IN (${ID_LIST})`, edition, JSON.stringify(ids));
        this.#deriveTrust(ids);
      });
      settleMerges(this.#sql, ids);
    });
  }

  /** Sends an item to Failed. What an earlier edition found in it still holds, and its verdict stays in the history. */
  saveFailure(id: number, cause: string, revisionId?: number): void {
    if (!hasRevision(this.#sql, id, revisionId)) return;
    const update =
      'UPDATE items SET failure = ?, screened_with = NULL, verdict_id = NULL, audit_id = NULL WHERE id = ?';
    amend(this.#sql, [id], () => this.#sql.run(update, cause, id));
  }

  add(id: number, finding: Finding, by: Exclude<Finder, 'screen'>, revisionId?: number): void {
    amend(this.#sql, [id], () => {
      if (!hasRevision(this.#sql, id, revisionId)) return;
      this.#insert(id, finding, by);
      this.#deriveTrust([id]);
    });
  }

  /** A released item is suspicious for good, whatever is found in it later. */
  release(ids: readonly number[]): void {
    amend(this.#sql, ids, () => {
      this.#sql.run(
        `UPDATE items SET released = 1, trust = 'suspicious' WHERE trust = 'malicious' AND id IN (${ID_LIST})`,
        JSON.stringify(ids),
      );
    });
  }

  /** Those of the text that each item displays. An item with no findings has no entry. */
  findings(ids: readonly number[]): Map<number, Finding[]> {
    return this.#loadFindings('items', 'id', ids);
  }

  /** By occurrence, the findings in its text. */
  loadOccurrenceFindings(occurrenceIds: readonly number[]): Map<number, Finding[]> {
    return this.#loadFindings('occurrences', 'item_id', occurrenceIds);
  }

  /** The items that may be judged, and whether each is benign. A limit of -1 is none. */
  cleared(projectId: number, afterId = 0, limit = -1): { id: number; benign: number }[] {
    return this.#sql.all(
      `SELECT id, trust = 'benign' AS benign FROM items
       WHERE +project_id = ? AND id > ? AND trust != 'malicious' AND +leader_id IS NULL ORDER BY id LIMIT ?`,
      projectId,
      afterId,
      limit,
    );
  }

  #loadFindings(table: 'items' | 'occurrences', itemColumn: string, ids: readonly number[]): Map<number, Finding[]> {
    const rows = this.#sql.all<FindingRow>(
      `SELECT t.id AS ownerId, t.${itemColumn} AS itemId, f.family, f.severity, f.what, f.snippet, f.place,
         f.span_start AS start, f.span_end AS "end", f.quoted
       FROM ${table} t CROSS JOIN findings f ON f.revision_id = t.revision_id WHERE t.id IN (${ID_LIST}) ORDER BY f.rowid`,
      JSON.stringify(ids),
    );
    const confidentialIds = findConfidentialIds(this.#sql, [...new Set(rows.map(({ itemId }) => itemId))]);
    const found = new Map<number, Finding[]>();
    for (const { ownerId, itemId, snippet, quoted, ...row } of rows) {
      if (!found.has(ownerId)) found.set(ownerId, []);
      found
        .get(ownerId)
        ?.push({ ...row, snippet: new UntrustedText(snippet, confidentialIds.has(itemId)), quoted: !!quoted });
    }
    return found;
  }

  #insert(id: number, finding: Finding, by: Finder): void {
    this.#sql.run(
      `INSERT INTO findings SELECT revision_id, @by, @family, @severity, @what, @snippet, @place, @start, @end, @quoted
       FROM items WHERE id = @id`,
      { ...finding, id, by, snippet: finding.snippet.dangerouslyReveal(), quoted: +finding.quoted },
    );
  }

  #deriveTrust(ids: readonly number[]): void {
    const found = this.findings(ids);
    for (const id of ids) {
      this.#sql.run(
        "UPDATE items SET trust = iif(released, 'suspicious', ?) WHERE id = ?",
        trustOf(found.get(id) ?? []),
        id,
      );
    }
  }
}
