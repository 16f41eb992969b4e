import { Option } from '@commander-js/extra-typings';
import { batches } from '../../app/batches.ts';
import { EXPORT_FORMATS, exportedIds, exportToFile, exportToStream, formatOfFile } from '../../app/export.ts';
import { projectNamed } from '../../app/projects.ts';
import { review } from '../../app/review.ts';
import { UsageError } from '../../domain/errors.ts';
import { QUEUES } from '../../domain/judgement.ts';
import { counted } from '../../domain/wording.ts';
import type { Context } from '../context.ts';
import { rowPrinter } from '../output.ts';
import { verdictLayout } from '../verdict-layout.ts';

export function addExport(context: Context): void {
  context.program
    .command('export')
    .description("write a project's items with their verdicts and their own fields")
    .requiredOption('--project <name>', 'the project')
    .option('--queue <queue>', `only one of ${QUEUES.join(', ')}`)
    .option('--output <file>', 'write to this file, in the format that its ending names')
    .addOption(
      new Option('--format <format>', 'the format; a table by default on standard output').choices([
        'table',
        ...EXPORT_FORMATS,
      ] as const),
    )
    .action(async (options) => {
      const { progress } = context;
      const queue = QUEUES.find((name) => name === options.queue?.toLowerCase());
      if (options.queue !== undefined && !queue)
        throw new UsageError(`There is no queue "${options.queue}". Use one of ${QUEUES.join(', ')}.`);
      const file = options.output === '-' ? undefined : options.output;
      const format = options.format ?? (file === undefined ? 'table' : formatOfFile(file));
      if (!format || (format === 'table' && file !== undefined)) {
        throw new UsageError(
          `End the file's name with one of .${EXPORT_FORMATS.join(', .')}, or give that as --format.`,
        );
      }
      if (file === undefined && process.stdout.isTTY && (format === 'xlsx' || format === 'mbox')) {
        throw new UsageError(`The ${format} format is not for a terminal. Give --output FILE.`);
      }
      const winnow = context.open();
      const { id: projectId } = projectNamed(winnow, options.project);
      if (format === 'table') {
        const printRow = rowPrinter(progress, format, verdictLayout(24));
        const all = exportedIds(winnow, projectId, queue);
        for await (const ids of batches(all, 200)) review(winnow, projectId, ids).forEach(printRow);
        return progress.say(`${counted(all.length, 'item')}.`);
      }
      const exporting = { projectId, queue, format };
      const { written, leftOut } = await (file === undefined
        ? exportToStream(winnow, { ...exporting, signal: context.signal }, process.stdout)
        : context.tidily((signal) => exportToFile(winnow, { ...exporting, signal }, file)));
      if (leftOut > 0)
        context.complain(
          `Left out ${counted(leftOut, 'item')} that did not come as ${format === 'ris' ? 'papers' : 'mail'}. CSV, XLSX and JSON Lines take them all.`,
        );
      progress.say(`Exported ${counted(written, 'item')}.`);
    });
}
