import { Check, Lock, LockOpen, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Project } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { perform } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { VerdictButtons } from '../ui/verdict-buttons.tsx';
import { Article } from './article.tsx';
import { useDesk } from './desk-state.ts';
import { decide, deleteItem, toggleDone } from './desk-store.ts';

export function Reader({ id, project }: { id: number; project: Project }): ReactNode {
  const row = useDesk((desk) => desk.rows.get(id));
  return (
    <section className="reader" aria-label="Reader">
      <div className="pane-head row">
        <VerdictButtons onDecide={decide} />
        <Button look="quiet" icon={Check} shortcut="E" onPress={toggleDone}>
          {row?.done ? 'Put back' : 'Done'}
        </Button>
        <span className="grow" />
        {row?.confidential ? (
          <span className="badge" title="Confidential">
            <Lock />
            <span>Confidential</span>
          </span>
        ) : (
          <span title="Mark as confidential">
            <Button
              look="quiet"
              icon={LockOpen}
              aria-label="Mark as confidential"
              onPress={() => perform(api.markConfidential({ projectId: project.id, ids: [id] }))}
            />
          </span>
        )}
        <span title="Delete this item">
          <Button look="quiet" icon={Trash2} aria-label="Delete this item" onPress={() => deleteItem(project.id, id)} />
        </span>
      </div>
      {row && <Article key={id} row={row} projectId={project.id} hasModel={!project.noModel} />}
    </section>
  );
}
