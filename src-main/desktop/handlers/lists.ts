import type { HandlersOf, listChannels } from '../../../src-preload/contract.ts';
import { countDecisionAlerts, countRefusedItems } from '../../app/item-details.ts';
import { listIds, listPage, markVisited, newCounts } from '../../app/lists.ts';
import { countByRule } from '../../app/rules.ts';
import type { Context } from './context.ts';

export function listHandlers({ winnow }: Context): HandlersOf<typeof listChannels> {
  return {
    listPage: ({ projectId, query, ...place }) => listPage(winnow, projectId, query, place),
    listIds: ({ projectId, query, offset, limit }) => listIds(winnow, projectId, query, offset, limit ?? -1),
    countByRule: ({ projectId, query }) => countByRule(winnow, projectId, query),
    countAlerts: ({ projectId }) => countDecisionAlerts(winnow, projectId),
    countRefused: ({ projectId }) => countRefusedItems(winnow, projectId),
    visit({ projectId, open }) {
      const counts = newCounts(winnow, projectId);
      if (!open || !counts[open]) return counts;
      markVisited(winnow, projectId, open);
      return { ...counts, [open]: 0 };
    },
  };
}
