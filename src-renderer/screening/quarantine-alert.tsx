import { ShieldAlert } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Project } from '../../src-preload/contract.ts';
import { useDesk } from '../desk/desk-state.ts';
import { openQueue } from '../desk/desk-store.ts';
import { useWorkspace } from '../state/workspace.ts';
import { counted } from '../ui/format.ts';

/** Tells of new arrivals in Quarantine until the owner has looked, also across a restart. */
export function QuarantineAlert({ project }: { project: Project }): ReactNode {
  const key = `quarantine-seen-${project.id}`;
  const held = project.counts.quarantine;
  const onDesk = useWorkspace((state) => state.screen === 'desk');
  const looking = useDesk((desk) => desk.queue === 'quarantine') && onDesk;
  const [seen, setSeen] = useState(() => Number(localStorage.getItem(key)));
  if (held < seen || (looking && held > seen)) setSeen(held);
  useEffect(() => localStorage.setItem(key, String(seen)), [key, seen]);
  return (
    <div aria-live="polite">
      {held > seen && (
        <Button className="notice sidebar-alert" data-tone="quarantine" onPress={() => openQueue('quarantine')}>
          <ShieldAlert />
          <span>
            <strong>{counted(held - seen, 'item')} quarantined</strong>
            <span className="hint">Review what was found</span>
          </span>
        </Button>
      )}
    </div>
  );
}
