import { cannotWrite, UsageError } from '../domain/errors.ts';
import { reportPage } from '../output/report.ts';
import { replaceFile } from '../platform/replace-file.ts';
import { destination } from './destination.ts';
import { recallEvidence } from './recall.ts';
import type { Winnow } from './winnow.ts';

/** Writes the one-page report, whole or not at all. It holds counts and the criteria, and no item's words. */
export function saveReport(winnow: Winnow, projectId: number, path: string): void {
  const { projects, tallies } = winnow.store;
  const file = destination(winnow, projectId, path);
  if (!/\.html?$/iu.test(path)) throw new UsageError("The report is a web page. End the file's name with .html.");
  const page = reportPage({
    project: projects.get(projectId),
    madeAt: Date.now(),
    stages: tallies.stages(projectId),
    models: tallies.models(projectId),
    accepted: tallies.decisions(projectId).map(({ decision }) => decision === 'accept'),
    audit: recallEvidence(winnow, projectId),
  });
  try {
    replaceFile(file, page);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}
