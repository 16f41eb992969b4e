import { failedItems, judgeAgain, staleItems } from '../../app/projects.ts';
import type { Context } from '../context.ts';
import {
  getNoModelSetting,
  MODEL_OPTION,
  MAX_MODEL_ITEMS_OPTION,
  NO_MODEL_OPTION,
  NO_SHORTCUTS_OPTION,
} from '../inputs.ts';
import { FORMAT_OPTION } from '../output.ts';
import { openPile, reportNoModelSetting, withPile } from '../pile.ts';
import { sortAndPrint } from '../sort-and-print.ts';

export function addTriage(context: Context): void {
  withPile(context.program.command('triage'))
    .description('sort the records in files and folders')
    .option('--revise', "make these the project's criteria, and redo stale verdicts")
    .addOption(NO_SHORTCUTS_OPTION)
    .addOption(MAX_MODEL_ITEMS_OPTION)
    .addOption(MODEL_OPTION)
    .addOption(NO_MODEL_OPTION)
    .addOption(FORMAT_OPTION)
    .action(async (paths, options) => {
      const { winnow, projectId, ids, occurrenceIds } = await openPile(context, paths, {
        ...options,
        noModel: getNoModelSetting(options),
      });
      reportNoModelSetting(context, winnow, projectId);
      const again = new Set([
        ...failedItems(winnow, projectId),
        ...(options.revise ? staleItems(winnow, projectId) : []),
      ]);
      await judgeAgain(
        winnow,
        projectId,
        ids.filter((id) => again.has(id)),
      );
      await sortAndPrint(context, winnow, {
        projectId,
        ids,
        occurrenceIds,
        format: options.format,
        noShortcuts: !options.shortcuts,
        maxModelItems: options.maxModelItems,
      });
    });
}
