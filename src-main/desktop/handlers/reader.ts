import { clipboard, shell } from 'electron';
import type { HandlersOf, readerChannels } from '../../../src-preload/contract.ts';
import { LIMITS, MOST } from '../../../src-preload/features/common.ts';
import { loadItemDetails } from '../../app/item-details.ts';
import { fileOf, hasFile } from '../../app/item-file.ts';
import { saveNote, whereItWent } from '../../app/lists.ts';
import { explainItem } from '../../app/rules.ts';
import { UsageError } from '../../domain/errors.ts';
import { toHistoryView } from '../item-history.ts';
import { linkAddress, linksView } from '../links.ts';
import type { Context } from './context.ts';
import { reviewOne } from './one-item.ts';

export function readerHandlers({ winnow, jobs }: Context): HandlersOf<typeof readerChannels> {
  return {
    itemExtras(which) {
      const { item, note } = reviewOne(winnow, which);
      return { note, links: linksView(item), hasFile: hasFile(winnow, item.id) };
    },
    getItemHistory(which) {
      const { item } = reviewOne(winnow, which);
      return toHistoryView(item, loadItemDetails(winnow, item, MOST.occurrences));
    },
    whereItWent: ({ id }) => whereItWent(winnow, id),
    explainItem: ({ projectId, id }) =>
      jobs.run('explanation', async (signal) =>
        (await explainItem(winnow, projectId, id, signal)).preview(LIMITS.source),
      ),
    saveNote: ({ id, note }) => saveNote(winnow, id, note),
    showFile: ({ id }) => shell.showItemInFolder(fileOf(winnow, id)),
    async copyLink(which) {
      const address = linkAddress(reviewOne(winnow, which).item, which.index);
      if (!address) throw new UsageError('The item has no such link.');
      await clipboard.writeText(address);
    },
  };
}
