import { useCallback, type ReactNode } from 'react';
import { ToggleButton } from 'react-aria-components';
import { useShallow } from 'zustand/react/shallow';
import { api } from '../state/api.ts';
import { useThrottledLive } from '../state/hooks.ts';
import { number } from '../ui/format.ts';
import { queryOf, useDesk } from './desk-state.ts';
import { refine } from './desk-store.ts';

/** Counts the listed items by deciding rule. Each count is also a filter, with '' for the items that have no rule. */
export function RuleCounts({ projectId }: { projectId: number }): ReactNode {
  const { queue, done, search, everywhere, filters } = useDesk(
    useShallow(({ queue, done, search, everywhere, filters }) => ({ queue, done, search, everywhere, filters })),
  );
  const loadCounts = useCallback(
    () =>
      api.countByRule({
        projectId,
        query: { ...queryOf({ queue, done, search, everywhere, filters, sort: 'likeliest' }), rule: undefined },
      }),
    [projectId, queue, done, search, everywhere, filters],
  );
  const counts = new Map((useThrottledLive(loadCounts) ?? []).map(({ rule, count }) => [rule ?? '', count]));
  if (filters.rule !== undefined && !counts.has(filters.rule)) counts.set(filters.rule, 0);
  if (filters.rule === undefined && counts.keys().every((rule) => rule === '')) return null;
  return (
    <div
      className="rule-counts row wrap"
      role="group"
      aria-label="Filter by rule"
      data-tone={everywhere ? undefined : queue}
    >
      {[...counts]
        .toSorted(([a], [b]) => +(a === '') - +(b === '') || a.localeCompare(b))
        .map(([rule, count]) => (
          <ToggleButton
            key={rule}
            className="rule-name row"
            isSelected={filters.rule === rule}
            onChange={(isSelected) => refine({ filters: { ...filters, rule: isSelected ? rule : undefined } })}
          >
            <bdi className="clip">{rule || 'No rule'}</bdi> <span className="figure">{number(count)}</span>
          </ToggleButton>
        ))}
    </div>
  );
}
