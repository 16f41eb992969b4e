import { flushSync } from 'react-dom';
import type { MenuCommand } from '../../src-preload/contract.ts';
import { useDesk } from '../desk/desk-state.ts';
import {
  canConfirmDecisions,
  choosingIn,
  confirmDecisions,
  openFilteredList,
  decide,
  deleteChosen,
  markInjection,
  move,
  openQueue,
  refine,
  release,
  retry,
  stepBack,
  toggleDone,
  undo,
} from '../desk/desk-store.ts';
import { SORTS } from '../desk/list-tools.tsx';
import { writeNote } from '../desk/note.tsx';
import { readOn } from '../desk/reading-on.ts';
import { extendSelection, selectAll, selectThrough, toggleSelected } from '../desk/selection.ts';
import { chooseImport } from '../sources/importing.ts';
import { api } from '../state/api.ts';
import { openSheet, perform, projectOf, show, useWorkspace } from '../state/workspace.ts';
import { IS_MAC } from './keys.ts';

/** Every command is in the palette and the native menus. */
export interface Command {
  /** The character typed, perhaps after `Shift+`, or after `Mod+` for Ctrl or Cmd. */
  key?: string;
  /** The key that other programs have for it. */
  also?: string;
  name: string;
  /** Acts on the item in view, so it does nothing on other screens. */
  onDesk?: boolean;
  /** Only movement repeats while a key is held: a resting finger must not decide a whole queue. */
  repeats?: boolean;
  /** Item for a command that is `onDesk`, and otherwise Go, unless it is given. */
  menu?: MenuCommand['menu'];
  when?: () => boolean;
  run: () => void;
}

function inProject(): boolean {
  return projectOf(useWorkspace.getState()) !== undefined;
}

function hasItem(): boolean {
  const { cursor, selected } = useDesk.getState();
  return cursor !== null || selected.size > 0;
}

function isPaused(): boolean {
  return useWorkspace.getState().overview?.status.paused ?? false;
}

function focusSearch(): void {
  flushSync(() => show('desk'));
  const field = document.querySelector<HTMLInputElement>('.search input');
  field?.focus();
  field?.select();
}

function searchEverywhere(): void {
  refine({ everywhere: true });
  focusSearch();
}

export const COMMANDS: readonly Command[] = [
  { key: 'j', also: 'ArrowDown', name: 'Next item', menu: 'Go', onDesk: true, repeats: true, run: () => move(1) },
  { key: 'k', also: 'ArrowUp', name: 'Previous item', menu: 'Go', onDesk: true, repeats: true, run: () => move(-1) },
  { key: 'Space', name: 'Read on', menu: 'Go', onDesk: true, when: hasItem, run: () => readOn(1) },
  { key: 'Shift+Space', name: 'Scroll back', menu: 'Go', onDesk: true, when: hasItem, run: () => readOn(-1) },
  { key: 'a', name: 'Accept the item', onDesk: true, when: hasItem, run: () => decide('accept') },
  { key: 'r', name: 'Reject the item', onDesk: true, when: hasItem, run: () => decide('reject') },
  { key: 's', name: 'Mark as unsure', onDesk: true, when: hasItem, run: () => decide('unsure') },
  { key: 'y', name: 'Confirm the earlier decision', onDesk: true, when: canConfirmDecisions, run: confirmDecisions },
  { key: 'l', name: 'Decide by rule…', onDesk: true, when: hasItem, run: () => openSheet({ kind: 'choose-rule' }) },
  {
    key: 'b',
    name: 'Explain the item',
    onDesk: true,
    when: hasItem,
    run: () => document.getElementById('explain')?.click(),
  },
  { key: 'e', name: 'Done: hide from its queue', onDesk: true, when: hasItem, run: toggleDone },
  { key: 'm', name: 'Mark as injection', onDesk: true, when: hasItem, run: markInjection },
  { key: 'n', name: 'Write a note', onDesk: true, when: hasItem, run: writeNote },
  { name: 'Retry this failed item', onDesk: true, when: () => choosingIn('failed'), run: retry },
  { name: 'Release from Quarantine', onDesk: true, when: () => choosingIn('quarantine'), run: release },
  { name: 'Delete…', onDesk: true, when: hasItem, run: deleteChosen },
  { key: 'z', also: 'Mod+Z', name: 'Undo the last decision', menu: 'Edit', onDesk: true, run: undo },
  { key: 'x', name: 'Select', menu: 'Edit', onDesk: true, run: () => toggleSelected() },
  { key: 'Shift+X', name: 'Select up to here', menu: 'Edit', onDesk: true, run: () => selectThrough() },
  {
    key: 'Shift+J',
    also: 'Shift+ArrowDown',
    name: 'Select downwards',
    menu: 'Edit',
    onDesk: true,
    repeats: true,
    run: () => extendSelection(1),
  },
  {
    key: 'Shift+K',
    also: 'Shift+ArrowUp',
    name: 'Select upwards',
    menu: 'Edit',
    onDesk: true,
    repeats: true,
    run: () => extendSelection(-1),
  },
  { key: 'Mod+A', name: 'Select the whole list', menu: 'Edit', onDesk: true, run: selectAll },
  { key: '/', also: 'Mod+F', name: 'Search', menu: 'View', when: inProject, run: focusSearch },
  { name: 'Search everywhere', menu: 'View', when: inProject, run: searchEverywhere },
  { name: 'Show items with a note', menu: 'View', when: inProject, run: () => openFilteredList({ hasNote: true }) },
  { key: 'f', name: 'Filter', menu: 'View', onDesk: true, run: () => document.getElementById('filter')?.click() },
  ...SORTS.map(([sort, name]): Command => ({
    name: `Sort by ${name.toLowerCase()}`,
    menu: 'View',
    onDesk: true,
    run: () => refine({ sort }),
  })),
  { key: 'p', name: 'Pause or resume sorting', menu: 'File', run: () => perform(api.setPaused(!isPaused())) },
  { name: 'New project', menu: 'File', run: () => openSheet({ kind: 'new-project' }) },
  { name: 'Edit project', menu: 'File', when: inProject, run: () => openSheet({ kind: 'edit-project' }) },
  { key: 'i', name: 'Import files', menu: 'File', run: () => chooseImport('files') },
  { name: 'Import a folder', menu: 'File', when: inProject, run: () => chooseImport('folder') },
  { name: 'Add a feed', menu: 'File', when: inProject, run: () => openSheet({ kind: 'feed' }) },
  { name: 'Export', menu: 'File', when: inProject, run: () => openSheet({ kind: 'export' }) },
  { key: 'Mod+K', name: 'Every command', menu: 'Help', run: () => openSheet({ kind: 'palette' }) },
  { key: '?', name: 'Show the keys', menu: 'Help', run: () => openSheet({ kind: 'help' }) },
  { key: '1', name: 'Go to Waiting', run: () => openQueue('waiting') },
  { key: '2', name: 'Go to Accept', run: () => openQueue('accept') },
  { key: '3', name: 'Go to Reject', run: () => openQueue('reject') },
  { key: '4', name: 'Go to Unsure', run: () => openQueue('unsure') },
  { key: '5', name: 'Go to Quarantine', run: () => openQueue('quarantine') },
  { key: '6', name: 'Go to Failed', run: () => openQueue('failed') },
  { key: 'c', name: 'Criteria', run: () => show('criteria') },
  { key: 't', name: 'Try', run: () => show('try') },
  { key: 'w', name: 'What did I miss?', run: () => show('recall') },
  { key: 'o', name: 'Sources', run: () => show('sources') },
  { key: 'u', name: 'Usage', run: () => show('usage') },
  { key: ',', also: 'Mod+,', name: 'Settings', run: () => show('settings') },
  { name: 'Choose a model…', run: () => openSheet({ kind: 'model' }) },
  { key: 'Escape', name: 'Back to the list', run: stepBack },
];

export function menuOf({ menu, onDesk }: Command): MenuCommand['menu'] {
  return menu ?? (onDesk ? 'Item' : 'Go');
}

export function isAvailable({ onDesk, when }: Command): boolean {
  return (!onDesk || useWorkspace.getState().screen === 'desk') && (when?.() ?? true);
}

export function keyLabel(key: string): string {
  return key.length === 1 ? key.toUpperCase() : key.replace('Mod+', IS_MAC ? '⌘' : 'Ctrl+');
}
