import { useState, type ReactNode } from 'react';
import { FormDialog } from '../shell/form-dialog.tsx';
import { api } from '../state/api.ts';
import { useTask } from '../state/hooks.ts';
import { closeSheet, perform, refresh } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/fields.tsx';
import { SheetActions } from '../ui/layout.tsx';
import { ConfidentialSource } from './import-sheet.tsx';
import { chooseImport, tellOf } from './importing.ts';

export function FeedSheet({ projectId }: { projectId: number }): ReactNode {
  const [address, setAddress] = useState('');
  const [confidential, setConfidential] = useState(false);
  const [{ busy, problem }, start] = useTask();
  const isDirty = address.trim() !== '';

  async function add(): Promise<void> {
    const report = await api.addFeed({ projectId, address, confidential });
    if (report.stopped) return refresh();
    closeSheet();
    tellOf(report);
    await refresh();
  }
  function cancel(): void {
    if (busy) perform(api.stopImport());
    closeSheet();
  }

  return (
    <FormDialog title="Add a feed" isDirty={isDirty} onClose={cancel}>
      {(requestClose) => (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            start(add);
          }}
        >
          <Field
            label="Address"
            autoFocus
            placeholder="https://blog.example/feed.xml"
            hint="RSS, Atom or JSON Feed. Winnow fetches this address, and never the links in it."
            value={address}
            onChange={setAddress}
          />
          <ConfidentialSource value={confidential} onChange={setConfidential} />
          <SheetActions
            problem={problem}
            aside={
              <Button isDisabled={isDirty} onPress={() => chooseImport('opml')}>
                Choose an OPML file
              </Button>
            }
          >
            <Button onPress={busy ? cancel : requestClose}>Cancel</Button>
            <Button look="primary" type="submit" isPending={busy} isDisabled={!address.trim()}>
              {busy ? 'Fetching…' : 'Add'}
            </Button>
          </SheetActions>
        </form>
      )}
    </FormDialog>
  );
}
