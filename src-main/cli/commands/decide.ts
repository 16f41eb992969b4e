import { listIds } from '../../app/lists.ts';
import { projectNamed } from '../../app/projects.ts';
import { decide, idsShownAs } from '../../app/review.ts';
import { UsageError } from '../../domain/errors.ts';
import { VERDICTS } from '../../domain/judgement.ts';
import { counted } from '../../domain/wording.ts';
import type { Context } from '../context.ts';
import { parseIdLines } from '../id-lines.ts';
import { SOURCE_OPTION, standardInputText } from '../inputs.ts';

export function addDecide(context: Context): void {
  context.program
    .command('decide')
    .description('file items yourself; nothing overwrites this')
    .argument('<queue>', VERDICTS.join(', '))
    .argument('<id...>', 'ids, as triage prints them, or - to read one a line from standard input')
    .requiredOption('--project <name>', 'the project that holds the items')
    .addOption(SOURCE_OPTION)
    .option('--note <text>', "add this to each item's note")
    .option('--rule <name>', 'the rule that decides it, as "winnow rules" names it')
    .option('--reviewer <name>', 'who decides; reviewers who disagree leave the item in unsure')
    .action(async (queue, shown, options) => {
      const decision = VERDICTS.find((verdict) => verdict === queue.toLowerCase());
      if (!decision)
        throw new UsageError(`"${queue}" is not a queue to decide for. Use one of ${VERDICTS.join(', ')}.`);
      const winnow = context.open();
      const project = projectNamed(winnow, options.project);
      const piped = shown.includes('-') ? parseIdLines(await standardInputText()) : [];
      const names = [...shown.filter((id) => id !== '-'), ...piped];
      const ids = [...new Set(idsShownAs(winnow, project.id, names, options.source))];
      await decide(winnow, project.id, ids, decision, {
        note: options.note,
        reviewer: options.reviewer,
        rule: options.rule,
      });
      context.progress.say(`Filed ${counted(ids.length, 'item')} under ${decision}.`);
      const conflictCount = new Set(listIds(winnow, project.id, { conflict: true }, 0, -1)).intersection(
        new Set(ids),
      ).size;
      if (conflictCount > 0)
        context.progress.say(
          `Reviewers disagree on ${counted(conflictCount, 'item')}, now in unsure. Decide without --reviewer to resolve that.`,
        );
    });
}
