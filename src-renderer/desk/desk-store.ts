import type { Filters, ItemRow, Queue, Verdict } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { openSheet, perform, projectOf, report, say, show, useWorkspace } from '../state/workspace.ts';
import { counted } from '../ui/format.ts';
import { QUEUE_LOOKS } from '../ui/queues.ts';
import { idAt, indexOf, isNarrowed, UNOPENED, UNREFINED, UNSELECTED, useDesk, type Refinement } from './desk-state.ts';
import { changeList, dropRows, followEmptying, reloadSoon } from './list-loader.ts';
import { clearSelection, isSelecting } from './selection.ts';

const { getState, setState } = useDesk;

interface Items {
  projectId: number;
  ids: number[];
}

/** Opens a queue afresh, which also drops the rows that were held after leaving it. */
export function openQueue(queue: Queue, done = false): void {
  changeList({ ...UNOPENED, queue, done });
  show('desk');
}

export function refine(change: Partial<Refinement>): void {
  changeList({ ...UNSELECTED, ...change, opening: true });
}

/** Lists the items of every queue that match `filters`. */
export function openFilteredList(filters: Filters): void {
  refine({ search: '', everywhere: true, filters });
  show('desk');
}

/** Lets go of one thing at a time: another screen, the selection, and then the search and filters. */
export function stepBack(): void {
  if (useWorkspace.getState().screen !== 'desk') show('desk');
  else if (getState().selected.size > 0) clearSelection();
  else if (isNarrowed(getState())) refine(UNREFINED);
}

export function select(id: number): void {
  setState({ cursor: id });
}

export function move(step: 1 | -1): void {
  const desk = getState();
  const at = indexOf(desk, desk.cursor);
  const next = idAt(desk, at === undefined ? desk.view.first : at + step);
  if (next !== undefined) select(next);
}

/** The selected items, or else the one under the cursor, once it is on screen. */
function chosen(): Items | null {
  const { selected, cursor, rows } = getState();
  const { projectId } = useWorkspace.getState();
  const ids = selected.size > 0 || cursor === null || !rows.has(cursor) ? [...selected] : [cursor];
  return projectId === null || ids.length === 0 || isSelecting() ? null : { projectId, ids };
}

/** Moves on before the change is stored, so that keys can be pressed as fast as the owner reads. */
function settle(leaves: boolean, told: string, store: (items: Items) => Promise<unknown>, undoable = true): void {
  const items = chosen();
  if (!items) return;
  const { selected, everywhere } = getState();
  const stored = store(items);
  clearSelection();
  if (leaves && !everywhere) dropRows(new Set(items.ids));
  else if (selected.size === 0) move(1);
  const sentence = selected.size > 0 ? `${counted(selected.size, 'item')} ${told}` : told;
  // The main process announces changes a few times a second, so quick decisions share one redrawing of the window.
  stored.then(
    () => say(`${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`, undoable),
    (error: unknown) => {
      report(error);
      reloadSoon();
    },
  );
}

export function decide(
  verdict: Verdict,
  store = (items: Items): Promise<unknown> => api.decide({ ...items, verdict }),
): void {
  const { queue, done, everywhere } = getState();
  const stays = verdict === queue && !done && !everywhere;
  settle(!stays, `${stays ? 'kept in' : 'moved to'} ${QUEUE_LOOKS[verdict].name}`, store);
}

/** Whether the cursor or the selection may hold an item whose text has changed since its decision. */
export function canConfirmDecisions(): boolean {
  const { selected, rows, cursor } = getState();
  return selected.size > 0 || Boolean(rows.get(cursor ?? 0)?.previousVerdict);
}

export function confirmDecisions(): void {
  const items = chosen();
  if (!items) return;
  const { selected, rows, cursor } = getState();
  const previousVerdict = rows.get(cursor ?? 0)?.previousVerdict;
  if (selected.size > 0) {
    clearSelection();
    perform(
      api.confirmDecisions(items).then((count) => {
        refine({});
        say(`Confirmed ${counted(count, 'decision')}.`);
      }),
    );
  } else if (previousVerdict) decide(previousVerdict, api.confirmDecisions);
}

export function toggleDone(): void {
  const { everywhere, selected, rows, cursor, done: inDone } = getState();
  const done = !(everywhere ? selected.size === 0 && rows.get(cursor ?? 0)?.done : inDone);
  settle(true, done ? 'marked as done' : 'put back in the queue', (items) => api.markDone({ ...items, done }));
}

/** Whether what is chosen is known to be in a queue. */
export function choosingIn(wanted: Queue): boolean {
  const { everywhere, selected, rows, cursor, queue } = getState();
  return selected.size > 0 ? !everywhere && queue === wanted : rows.get(cursor ?? 0)?.queue === wanted;
}

export function retry(): void {
  if (choosingIn('failed')) settle(true, 'sent to the model again', api.retryFailed, false);
}

export function release(): void {
  if (choosingIn('quarantine')) settle(true, 'released, to be judged', api.release, false);
}

function deleteItems(items: Items): void {
  perform(
    api.deleteItems(items).then((deleted) => {
      if (!deleted) return;
      clearSelection();
      dropRows(new Set(items.ids));
      say('Deleted.');
    }),
  );
}

export function deleteItem(projectId: number, id: number): void {
  deleteItems({ projectId, ids: [id] });
}

export function deleteChosen(): void {
  const items = chosen();
  if (items) deleteItems(items);
}

/** Offers to mark the text that is selected in the reader, or else to choose from the page on show. */
export function markInjection(): void {
  const { cursor: id } = getState();
  const { projectId } = useWorkspace.getState();
  const parts = [...document.querySelectorAll('.reader .own-words')];
  if (id === null || projectId === null || parts.length === 0) return;
  const selection = getSelection();
  const selected = selection?.anchorNode?.parentElement?.closest('.reader article');
  const passage = selected ? (selection?.toString().trim() ?? '') : '';
  const pageText = parts.map((part) => part.textContent).join('\n');
  openSheet({ kind: 'mark', marking: { projectId, id, passage }, pageText });
}

/** Puts the cursor back on the item that an undo restored. */
function returnTo(row: ItemRow): void {
  const desk = getState();
  const here = desk.everywhere || (row.queue === desk.queue && row.done === desk.done);
  const { start, ids, total, flagged } = (here && desk.list) || { start: 0, ids: [], total: 0, flagged: 0 };
  const at = here ? (indexOf(desk, desk.cursor) ?? start) : 0;
  const list = {
    start,
    ids: ids.toSpliced(at - start, 0, row.id),
    total: total + 1,
    flagged: flagged + +(row.flagged && at <= flagged),
  };
  changeList({
    ...(here ? UNSELECTED : { ...UNOPENED, queue: row.queue, done: row.done, openings: desk.openings + 1 }),
    ...(!ids.includes(row.id) && { list }),
    opening: false,
    rows: new Map(desk.rows).set(row.id, row),
    cursor: row.id,
  });
}

/** Many items go back to their own places, so their list is shown afresh. */
function returnToMany({ queue, done }: ItemRow): void {
  const desk = getState();
  if (desk.everywhere || (queue === desk.queue && done === desk.done)) refine({});
  else changeList({ ...UNOPENED, queue, done });
}

export function undo(): void {
  const { projectId } = useWorkspace.getState();
  if (projectId === null) return;
  perform(
    api.undo({ projectId }).then((restored) => {
      if (!restored) return say('Nothing to undo.');
      say(restored.count > 1 ? `Undone for ${counted(restored.count, 'item')}.` : 'Undone.');
      (restored.count > 1 ? returnToMany : returnTo)(restored);
    }),
  );
}

useWorkspace.subscribe((now, before) => {
  const counts = projectOf(now)?.counts;
  const open = getState().queue;
  if (counts && now.projectId !== projectOf(before)?.id) {
    const busiest = (['waiting', 'unsure', 'accept', 'reject'] as const).find((queue) => counts[queue] > 0);
    changeList({ ...UNOPENED, queue: busiest ?? 'waiting' });
  } else if (counts?.[open] === 0 && projectOf(before)?.counts[open]) followEmptying();
  else if (now.revision !== before.revision) reloadSoon();
});
