import { shownId, type Item } from '../domain/item.ts';
import { isPaper } from '../domain/paper.ts';
import type { Original } from '../domain/record.ts';
import { cellsOf, type Cell, type Cells } from '../output/cells.ts';
import { citationOf } from '../output/citation.ts';
import { VERDICT_FIELDS } from './item-cells.ts';
import { duplicatesOf, type Reviewed } from './review.ts';
import type { Winnow } from './winnow.ts';

/** An export holds each paper once, so no row of it is a duplicate. */
export const EXPORTED_FIELDS: readonly [string, (row: Reviewed) => Cell][] = Object.entries(VERDICT_FIELDS).filter(
  ([name]) => name !== 'duplicate',
);

/** What a person needs to defend a verdict. */
export function verdictCells(winnow: Winnow, row: Reviewed): Cells {
  const { standing, verdict, decidedAt, item } = row;
  const time = standing.decidedBy === 'owner' ? decidedAt : verdict?.judgedAt;
  return {
    ...Object.fromEntries(EXPORTED_FIELDS.map(([name, cell]) => [name, cell(row)])),
    decided_at: time ? new Date(time).toISOString() : null,
    owner_note: row.note,
    criteria_version: row.briefVersion,
    duplicates: duplicatesOf(winnow, item.id).map((other) => ({ id: shownId(other), source: other.source })),
  };
}

/** A field of the record's own never takes the place of one of Winnow's. */
export function allCells(winnow: Winnow, row: Reviewed): Cells {
  const { sender, text, hidden, fields } = row.item;
  const ours: Cells = { ...verdictCells(winnow, row), sender, text, hidden_text: hidden.map((piece) => piece.text) };
  const cells = new Map(Object.entries(ours));
  const taken = new Set(cells.keys());
  for (const [name, cell] of Object.entries(cellsOf(fields))) {
    let free = name;
    while (taken.has(free.toLowerCase()) || cells.has(free)) free = `original_${free}`;
    cells.set(free, cell);
  }
  return Object.fromEntries(cells);
}

/** From any record of the paper. */
export function originalOf(winnow: Winnow, id: number, kind: Original['kind']): Uint8Array | undefined {
  const { items } = winnow.store;
  const own = items.original(id);
  if (own?.kind === kind) return own.bytes;
  return duplicatesOf(winnow, id)
    .values()
    .map(({ revisionId }) => items.loadOriginal(revisionId))
    .find((original) => original?.kind === kind)?.bytes;
}

export function citationFor(winnow: Winnow, item: Item): Uint8Array | undefined {
  const own = winnow.store.items.original(item.id);
  if (own) return own.kind === 'ris' ? own.bytes : undefined;
  const other = originalOf(winnow, item.id, 'ris');
  return other || isPaper(item) ? citationOf(item, other) : undefined;
}
