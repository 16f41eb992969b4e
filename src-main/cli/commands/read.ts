import { labelByLocation } from '../../app/confidentiality.ts';
import { describeProblem, readInputs } from '../../app/import.ts';
import { hasDatabase } from '../../app/winnow.ts';
import { shownId } from '../../domain/item.ts';
import { lacksAbstract } from '../../domain/paper.ts';
import type { SourceRecord } from '../../domain/record.ts';
import { counted } from '../../domain/wording.ts';
import type { Context } from '../context.ts';
import { inputsFrom, withReading } from '../inputs.ts';
import { FORMAT_OPTION, rowPrinter, type Layout } from '../output.ts';

const LAYOUT: Layout<SourceRecord> = {
  fields: {
    id: shownId,
    source: ({ source }) => source,
    title: ({ title }) => title,
    text: ({ text }) => text,
    hidden: ({ hidden }) => hidden.map(({ text }) => text),
    no_abstract: lacksAbstract,
    confidential: ({ confidential }) => confidential,
  },
  columns: [
    { heading: 'id', width: 24, wraps: true },
    { heading: 'title', width: 0.35 },
    { heading: 'text', width: 0.65 },
  ],
};

export function addRead(context: Context): void {
  withReading(context.program.command('read'))
    .description('show records as they would be imported, with no model')
    .argument('<path...>', 'files, folders or feed addresses, or - for standard input')
    .addOption(FORMAT_OPTION)
    .action(async (paths, { format, ...reading }) => {
      context.checkConfig();
      // Without a database no location is confidential, and this command creates none.
      const winnow = hasDatabase(context.options()) ? context.open({ transient: true }) : null;
      const inputs = await inputsFrom(paths, reading);
      const printRow = rowPrinter(context.progress, format, LAYOUT);
      let count = 0;
      for await (const { input, records, problems, feeds } of readInputs(inputs, context)) {
        for (const record of winnow ? labelByLocation(winnow, input, records) : records) printRow(record);
        for (const problem of problems) context.complain(describeProblem(problem));
        if (feeds.length > 0)
          context.progress.say(`This file lists ${counted(feeds.length, 'feed')}. Triage fetches them.`);
        count += records.length;
      }
      context.progress.say(`Read ${counted(count, 'record')}.`);
    });
}
