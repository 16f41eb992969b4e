import { testAccuracy, type Figures } from '../../app/accuracy.ts';
import { projectNamed } from '../../app/projects.ts';
import { rounded } from '../../domain/accuracy.ts';
import { counted } from '../../domain/wording.ts';
import { MEMORY_COVERS_CHILDREN } from '../../platform/peak-memory.ts';
import type { Context, Subcommands } from '../context.ts';
import {
  criteriaFrom,
  inputsFrom,
  MAX_MODEL_ITEMS_OPTION,
  NO_MODEL_OPTION,
  NO_SHORTCUTS_OPTION,
  wholeNumber,
} from '../inputs.ts';
import { FORMAT_OPTION, printFigures, type Format } from '../output.ts';
import { withPile } from '../pile.ts';

const FIELDS: Record<string, keyof Figures> = {
  items: 'items',
  accepts: 'accepts',
  items_a_minute: 'itemsAMinute',
  items_a_minute_with_loading: 'itemsAMinuteWithLoading',
  tokens_in: 'tokensIn',
  tokens_out: 'tokensOut',
  balanced_accuracy: 'balancedAccuracy',
  balanced_accuracy_filed: 'balancedAccuracyFiled',
  balanced_accuracy_model: 'balancedAccuracyModel',
  accept_recall: 'acceptRecall',
  accepts_in_reject: 'acceptsInReject',
  unsure: 'unsure',
  read_by_model: 'readByModel',
  calibration_error: 'calibrationError',
  peak_megabytes: 'peakMegabytes',
  balanced_accuracy_side: 'balancedAccuracySide',
  accept_precision: 'acceptPrecision',
};

/** The row is too wide for a terminal, so a table has it on its side. */
function print({ progress }: Context, format: Format, figures: Figures): void {
  const cells = Object.entries(FIELDS).map(([name, key]) => ({ name, value: rounded(figures[key]) }));
  if (format === 'table')
    printFigures(progress, format, cells, { figure: ({ name }) => name, value: ({ value }) => value });
  else printFigures(progress, format, [null], Object.fromEntries(cells.map(({ name, value }) => [name, () => value])));
}

export function addEvalAccuracy(context: Context, parent: Subcommands): void {
  withPile(parent.command('accuracy'))
    .description('sort copies of labelled records, or of the items that you decided, and measure speed and accuracy')
    .option('--label-column <name>', 'the column or field that holds the right answer', 'label')
    .option('--limit <count>', 'use only the first so many labelled items', wholeNumber)
    .addOption(NO_SHORTCUTS_OPTION)
    .addOption(MAX_MODEL_ITEMS_OPTION)
    .addOption(NO_MODEL_OPTION)
    .addOption(FORMAT_OPTION)
    .action(async (paths, options) => {
      const { progress, signal } = context;
      const criteria = await criteriaFrom(options, paths);
      const winnow = context.open();
      const { figures, unlabelled, unreadable, failures, obstacles } = await testAccuracy(winnow, {
        project: options.project === undefined ? undefined : projectNamed(winnow, options.project),
        inputs: await inputsFrom(paths, options),
        labelColumn: options.labelColumn,
        criteria,
        confidential: options.confidential,
        limit: options.limit,
        noModel: !options.model,
        noShortcuts: !options.shortcuts,
        maxModelItems: options.maxModelItems,
        signal,
        onProgress: ({ done, total, secondsLeft }) => progress.show('Measuring', done, total, secondsLeft),
      });
      progress.end();
      print(context, options.format, figures);
      for (const problem of unreadable) context.complain(problem);
      for (const cause of failures) context.complain(`Some items failed, and count as wrong. ${cause}`);
      for (const cause of obstacles)
        context.complain(`These figures do not measure the model, which missed items. ${cause}`);
      if (unlabelled > 0) progress.say(`Left out ${counted(unlabelled, 'record')} with no label.`);
      if (figures.accepts === 0 || figures.accepts === figures.items)
        progress.say('Balanced accuracy needs both accepts and rejects, and these items have only one kind.');
      if (!MEMORY_COVERS_CHILDREN) progress.say("On this system, peak memory leaves out the models' processes.");
    });
}
