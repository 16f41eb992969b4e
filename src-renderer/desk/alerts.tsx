import { FileDiff, GitCompareArrows } from 'lucide-react';
import { useCallback, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../state/api.ts';
import { useLive } from '../state/hooks.ts';
import { counted } from '../ui/format.ts';
import { openFilteredList } from './desk-store.ts';

const ALERTS = [
  { filter: 'conflict', icon: GitCompareArrows, suffix: 'in conflict', hint: 'Decisions disagree' },
  { filter: 'changed', icon: FileDiff, suffix: 'changed', hint: 'Since you decided' },
] as const;

/** Counts the items that need a new decision, and opens their list. */
export function DecisionAlerts({ projectId }: { projectId: number }): ReactNode {
  const counts = useLive(useCallback(() => api.countAlerts({ projectId }), [projectId]));
  return ALERTS.map(
    ({ filter, icon: Icon, suffix, hint }) =>
      counts &&
      counts[filter] > 0 && (
        <Button
          key={filter}
          className="notice sidebar-alert"
          data-tone="unsure"
          onPress={() => openFilteredList({ [filter]: true })}
        >
          <Icon />
          <span>
            <strong>
              {counted(counts[filter], 'item')} {suffix}
            </strong>
            <span className="hint">{hint}</span>
          </span>
        </Button>
      ),
  );
}
