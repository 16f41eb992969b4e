import { hasRevision } from './revisions.ts';
import { ID_LIST, type Sql } from './sql.ts';

export class Embeddings {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  load(ids: readonly number[], embedder: string): Map<number, Float32Array> {
    const rows = this.#sql.all<{ id: number; vector: Buffer }>(
      `SELECT item_id AS id, vector FROM embeddings WHERE embedder = ? AND item_id IN (${ID_LIST})`,
      embedder,
      JSON.stringify(ids),
    );
    return new Map(rows.map(({ id, vector }) => [id, new Float32Array(new Uint8Array(vector).buffer)]));
  }

  /** `revisionIds` names the text that each vector is of. One whose text has been replaced is dropped. */
  save(vectors: ReadonlyMap<number, Float32Array>, embedder: string, revisionIds?: ReadonlyMap<number, number>): void {
    this.#sql.write(() => {
      for (const [id, vector] of vectors) {
        if (!hasRevision(this.#sql, id, revisionIds?.get(id))) continue;
        const bytes = Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
        this.#sql.run('INSERT OR REPLACE INTO embeddings SELECT id, ?, ? FROM items WHERE id = ?', embedder, bytes, id);
      }
    });
  }
}
