import { failedItems, judgeAgain, listUnreadItems, projectNamed } from '../../app/projects.ts';
import { listIdsToSort, syncProject } from '../../app/sources.ts';
import { UsageError } from '../../domain/errors.ts';
import type { Context } from '../context.ts';
import {
  getNoModelSetting,
  MODEL_OPTION,
  MAX_MODEL_ITEMS_OPTION,
  NO_MODEL_OPTION,
  NO_SHORTCUTS_OPTION,
} from '../inputs.ts';
import { FORMAT_OPTION } from '../output.ts';
import { reportNoModelSetting, sayImported, storeNoModelSetting } from '../pile.ts';
import { sortAndPrint } from '../sort-and-print.ts';

export function addSync(context: Context): void {
  context.program
    .command('sync')
    .description("reread a project's sources, and sort what is new")
    .requiredOption('--project <name>', 'the project')
    .addOption(MODEL_OPTION)
    .addOption(NO_MODEL_OPTION)
    .addOption(NO_SHORTCUTS_OPTION)
    .addOption(MAX_MODEL_ITEMS_OPTION)
    .addOption(FORMAT_OPTION)
    .action(async ({ project: name, format, model, shortcuts, maxModelItems }) => {
      const winnow = context.open();
      const project = projectNamed(winnow, name);
      const { id: projectId, criteria } = project;
      if (criteria === '')
        throw new UsageError(
          'The project has no criteria yet. Write them in the window, or run triage with --criteria.',
        );
      const noModel = getNoModelSetting({ model, shortcuts });
      storeNoModelSetting(winnow, project, noModel);
      reportNoModelSetting(context, winnow, projectId);
      await judgeAgain(winnow, projectId, failedItems(winnow, projectId));
      const report = await syncProject(winnow, projectId, { signal: context.signal });
      sayImported(context, report);
      const syncedIds = await listIdsToSort(winnow, projectId, report, context.signal);
      const isModelTurnedOn = project.noModel && noModel === false;
      const pendingIds = isModelTurnedOn ? listUnreadItems(winnow, projectId) : [];
      const ids = [...new Set([...pendingIds, ...syncedIds])];
      await sortAndPrint(context, winnow, { projectId, ids, format, noShortcuts: !shortcuts, maxModelItems });
    });
}
