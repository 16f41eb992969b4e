import { create } from 'zustand';
import type { Filters, ItemRow, ListQuery, Queue, Sort } from '../../src-preload/contract.ts';
import type { Stretch, View } from './steady-order.ts';

/** How the owner has narrowed and ordered the open queue. */
export interface Refinement {
  search: string;
  /** Looks in every queue, done or not. */
  everywhere: boolean;
  filters: Filters;
  sort: Sort;
}

export interface Desk extends Refinement {
  queue: Queue;
  /** Whether the list is of the queue's items that are marked done. */
  done: boolean;
  /** Null until it has loaded. */
  list: Stretch | null;
  /** Set while `list` is not yet the one asked for. It stays on show meanwhile, so typing does not make it flicker. */
  opening: boolean;
  /** Goes up each time that a list is shown from its top. */
  openings: number;
  /** How many items the list has now, which leaves out rows that are only held. */
  matches: { total: number; flagged: number };
  /** Only the rows near the view and the cursor. */
  rows: ReadonlyMap<number, ItemRow>;
  /** With no cursor the list follows the queue freely. */
  cursor: number | null;
  view: View;
  /** What a decision applies to, if anything is. Items that arrive later never join it. */
  selected: ReadonlySet<number>;
  /** The row from which a range is selected. */
  anchor: { id: number; index: number } | null;
}

export const UNREFINED = { search: '', everywhere: false, filters: {} };
export const UNSELECTED = { selected: new Set<number>(), anchor: null };
export const UNOPENED = {
  ...UNREFINED,
  ...UNSELECTED,
  done: false,
  list: null,
  opening: true,
  matches: { total: 0, flagged: 0 },
  cursor: null,
  view: { first: 0, last: 0 },
};

export const useDesk = create<Desk>(() => ({
  ...UNOPENED,
  queue: 'waiting',
  sort: 'likeliest',
  openings: 0,
  rows: new Map(),
}));

export function queryOf({
  queue,
  done,
  search,
  everywhere,
  filters,
  sort,
}: Refinement & Pick<Desk, 'queue' | 'done'>): ListQuery {
  return { ...filters, ...(!everywhere && { queue, done }), search, sort };
}

export function isNarrowed({ search, everywhere, filters }: Refinement): boolean {
  return search !== '' || everywhere || Object.values(filters).some((value) => value !== undefined);
}

/** Where an item stands in the list, if that part of it is known. */
export function indexOf({ list }: Desk, id: number | null): number | undefined {
  const at = list && id !== null ? list.ids.indexOf(id) : -1;
  return list && at >= 0 ? list.start + at : undefined;
}

export function idAt({ list }: Desk, index: number): number | undefined {
  return list?.ids[index - list.start];
}
