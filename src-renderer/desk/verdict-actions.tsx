import { MessageSquareText, Tag, X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import type { OneItem } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { useTask } from '../state/hooks.ts';
import { openSheet, report } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';

function stopExplanation(): void {
  api.stopJob('explanation').catch(report);
}

/** The verdict card's actions, and the model's explanation once it has been requested. */
export function VerdictActions({ item, canExplain }: { item: OneItem; canExplain: boolean }): ReactNode {
  const [{ busy, result, problem }, start] = useTask<string | null>();
  // Leaving the item frees the model.
  useEffect(() => (busy ? stopExplanation : undefined), [busy]);
  return (
    <>
      <div role="status" className="explanation">
        {busy && <p className="aside">The model is writing an explanation.</p>}
        {problem && <p className="aside">{problem}</p>}
        {result && (
          <p className="aside">
            <bdi>{result}</bdi>
            <span className="hint">Written by the model on request. It changes no verdict.</span>
          </p>
        )}
      </div>
      <div className="verdict-actions row wrap">
        <Button look="quiet" icon={Tag} shortcut="L" onPress={() => openSheet({ kind: 'choose-rule' })}>
          Decide by rule
        </Button>
        {canExplain && (
          <Button
            id="explain"
            look="quiet"
            icon={busy ? X : MessageSquareText}
            shortcut="B"
            onPress={() => (busy ? stopExplanation() : start(() => api.explainItem(item)))}
          >
            {busy ? 'Cancel' : 'Explain'}
          </Button>
        )}
      </div>
    </>
  );
}
