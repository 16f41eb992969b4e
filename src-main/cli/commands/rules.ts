import { projectNamed } from '../../app/projects.ts';
import { parseCriteria } from '../../criteria/rules.ts';
import { UsageError } from '../../domain/errors.ts';
import type { Rule } from '../../domain/rule.ts';
import type { Context } from '../context.ts';
import { criteriaFrom } from '../inputs.ts';
import { FORMAT_OPTION, rowPrinter, type Layout } from '../output.ts';

const LAYOUT: Layout<Rule> = {
  fields: {
    name: (rule) => rule.name,
    effect: (rule) => rule.effect,
    text: (rule) => rule.text,
    field: (rule) => rule.condition?.field ?? null,
  },
  columns: [
    { heading: 'name', width: 30, wraps: true },
    { heading: 'effect', width: 7 },
    { heading: 'text', width: 0.99, wraps: true },
  ],
};

export function addRules(context: Context): void {
  context.program
    .command('rules')
    .description('show the rules that criteria are read as')
    .option('--criteria <text>', 'what to accept and reject, in your own words')
    .option('--criteria-file <file>', 'read the criteria from a file')
    .option('--project <name>', "use this project's criteria")
    .addOption(FORMAT_OPTION)
    .action(async ({ project, format, ...options }) => {
      const criteria =
        (await criteriaFrom(options, [])) ??
        (project === undefined ? undefined : projectNamed(context.open(), project).criteria);
      if (criteria === undefined) throw new UsageError('Give --criteria TEXT, --criteria-file FILE or --project NAME.');
      parseCriteria(criteria).rules.forEach(rowPrinter(context.progress, format, LAYOUT));
    });
}
