import { useEffect, useRef, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { OneItem } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { report } from '../state/workspace.ts';
import { Field } from '../ui/fields.tsx';
import { useDesk } from './desk-state.ts';

const useWanted = create<{ id: number | null }>(() => ({ id: null }));

export function writeNote(): void {
  useWanted.setState({ id: useDesk.getState().cursor });
}

/** The key may come before the item has loaded, and the letters after it must not be taken for commands. */
export function isNoteOpening(): boolean {
  return useWanted.getState().id !== null;
}

useDesk.subscribe(({ cursor }) => {
  if (isNoteOpening() && cursor !== useWanted.getState().id) useWanted.setState({ id: null });
});

/** Saved at every key, so that no way of leaving the item can lose it. */
export function Note({ item, saved }: { item: OneItem; saved: string }): ReactNode {
  // Until the owner types, the field follows the store, where a merge or the command line can change the note.
  const [note, setNote] = useState<string>();
  const wanted = useWanted(({ id }) => id === item.id);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!wanted) return;
    const field = box.current?.querySelector('textarea');
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
    useWanted.setState({ id: null });
  }, [wanted]);
  function write(typed: string): void {
    setNote(typed);
    api.saveNote({ ...item, note: typed }).catch(report);
  }
  return (
    <div ref={box} className="own-note">
      <Field
        label="Note"
        shape="lines"
        placeholder="Saved as you type. No model reads it."
        value={note ?? saved}
        onChange={write}
      />
    </div>
  );
}
