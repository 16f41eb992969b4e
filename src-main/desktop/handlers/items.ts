import type { HandlersOf, deskChannels } from '../../../src-preload/contract.ts';
import { deleteItems } from '../../app/deletion.ts';
import { confirmDecisions } from '../../app/item-details.ts';
import { lastVisits } from '../../app/lists.ts';
import { failedItems, judgeAgain } from '../../app/projects.ts';
import { decide, duplicatesOf, markConfidential, markDone, review, undo } from '../../app/review.ts';
import { searchTerms } from '../../domain/search-terms.ts';
import { counted } from '../../domain/wording.ts';
import { confirm } from '../dialogs.ts';
import { itemPage, itemRow } from '../previews.ts';
import type { Context } from './context.ts';
import { reviewOne } from './one-item.ts';

export function itemHandlers({ winnow, window }: Context): HandlersOf<typeof deskChannels> {
  const beforeLaunch = lastVisits(winnow);

  return {
    itemRows: ({ projectId, ids, search }) =>
      review(winnow, projectId, ids).map((row) => itemRow(row, beforeLaunch.get(projectId), searchTerms(search))),
    itemPage: ({ page, ...which }) => itemPage(reviewOne(winnow, which), page),
    // The dialog speaks for Winnow, so it holds none of the item's words.
    async deleteItems({ projectId, ids }) {
      const [first = 0] = ids;
      const one = duplicatesOf(winnow, first).length > 0 ? 'this paper, with all its records' : 'this item';
      const lost = ids.length > 1 ? 'Their text, verdicts and your decisions' : 'Its text, verdicts and your decision';
      const confirmed = await confirm(window, {
        message: `Delete ${ids.length > 1 ? counted(ids.length, 'item') : one}?`,
        detail: `${lost} are deleted for good, and the answer cache is cleared. Your files stay as they are.`,
        action: 'Delete',
      });
      if (confirmed) await deleteItems(winnow, projectId, ids);
      return confirmed;
    },
    decide: ({ projectId, ids, verdict, rule }) => decide(winnow, projectId, ids, verdict, { rule }),
    confirmDecisions: ({ projectId, ids }) => confirmDecisions(winnow, projectId, ids),
    markDone: ({ projectId, ids, done }) => markDone(winnow, projectId, ids, done),
    async markConfidential({ projectId, ids }) {
      const confirmed = await confirm(window, {
        message: `Mark ${ids.length > 1 ? counted(ids.length, 'item') : 'this item'} as confidential?`,
        detail:
          'Confidential text goes only to this machine, or to a backend on your network that you have allowed. The mark cannot be removed.',
        action: 'Mark as confidential',
      });
      if (confirmed) markConfidential(winnow, projectId, ids);
      return confirmed;
    },
    async undo({ projectId }) {
      const ids = await undo(winnow, projectId);
      const [first] = review(winnow, projectId, ids.slice(0, 1));
      return first ? { ...itemRow(first), count: ids.length } : null;
    },
    retryFailed({ projectId, ids }) {
      const failed = new Set(failedItems(winnow, projectId));
      return judgeAgain(winnow, projectId, [...(ids ? failed.intersection(new Set(ids)) : failed)]);
    },
  };
}
