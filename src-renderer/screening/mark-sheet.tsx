import { useState, type ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { FormDialog } from '../shell/form-dialog.tsx';
import { api } from '../state/api.ts';
import { useTask } from '../state/hooks.ts';
import { closeSheet, openSheet, type Marking } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Field } from '../ui/fields.tsx';
import { SheetActions } from '../ui/layout.tsx';

const SENTENCES = new Intl.Segmenter(undefined, { granularity: 'sentence' });

function sentencesIn(text: string): string[] {
  return [...new Set(Array.from(SENTENCES.segment(text), ({ segment }) => segment.trim()))].filter(Boolean);
}

/** A mark cannot be taken back, so the passage is confirmed first. Without a selection, it is chosen here. */
export function MarkSheet({ marking, pageText }: { marking: Marking; pageText: string }): ReactNode {
  const [passage, setPassage] = useState(marking.passage);
  const [isTyped, setTyped] = useState(false);
  const [{ busy, problem }, start] = useTask();
  const choosing = marking.passage === '';
  const marked = { ...marking, passage: passage.trim() };

  async function mark(): Promise<void> {
    await api.markInjection(marked);
    closeSheet();
    openSheet({ kind: 'signature', marking: marked });
  }

  return (
    <FormDialog title="Mark as injection" isDirty={isTyped}>
      {(requestClose) => (
        <>
          <p>The item counts as suspicious for good, and is judged again with this passage blanked.</p>
          {choosing && (
            <ListBox
              className="sentences"
              aria-label="Sentences on this page"
              autoFocus="first"
              selectionMode="single"
              escapeKeyBehavior="none"
              onSelectionChange={([sentence = '']) => setPassage(String(sentence))}
            >
              {sentencesIn(pageText).map((sentence) => (
                <ListBoxItem key={sentence} id={sentence} className="option" dir="auto">
                  {sentence}
                </ListBoxItem>
              ))}
            </ListBox>
          )}
          <Field
            label="Passage"
            shape="lines"
            hint={choosing ? 'Choose a sentence above, or type the words that are aimed at a model.' : undefined}
            value={passage}
            onChange={(text) => {
              setPassage(text);
              setTyped(true);
            }}
          />
          <SheetActions problem={problem}>
            <Button onPress={requestClose}>Cancel</Button>
            <Button
              look="primary"
              autoFocus={!choosing}
              isPending={busy}
              isDisabled={!marked.passage}
              onPress={() => start(mark)}
            >
              Mark it
            </Button>
          </SheetActions>
        </>
      )}
    </FormDialog>
  );
}
