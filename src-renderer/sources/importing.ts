import type { ImportReport, Input, Offer } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { closeSheet, openSheet, perform, say, useWorkspace } from '../state/workspace.ts';
import { counted, number } from '../ui/format.ts';

/** Shows what the owner chose or dropped, before anything is imported into the open project. */
export function offerWith(choose: (projectId: number) => Promise<Offer | null>): void {
  const { projectId, isFormDirty } = useWorkspace.getState();
  if (isFormDirty) return say('Save or cancel the open form, then import the files.');
  if (projectId === null) return openSheet({ kind: 'new-project' });
  openSheet({ kind: 'looking' });
  perform(
    choose(projectId)
      .finally(() => useWorkspace.getState().sheet?.kind === 'looking' && closeSheet())
      .then((offer) => offer && openSheet({ kind: 'import', projectId, offer })),
  );
}

export function chooseImport(pick: Input<'chooseImport'>['pick']): void {
  offerWith((projectId) => api.chooseImport({ projectId, pick }));
}

/** A clean import needs only a line, and interrupts nothing. */
export function tellOf(report: ImportReport): void {
  const { added, changed, known, merged, stopped, problems } = report;
  if (stopped || problems.total > 0) return openSheet({ kind: 'import-report', report });
  if (added + changed + known + merged === 0) return say('Nothing new.');
  const parts = [
    `Imported ${counted(added, 'new item')}`,
    changed > 0 && `${number(changed)} with changed text`,
    known > 0 && `${number(known)} already known`,
    merged > 0 && `${number(merged)} merged with a copy or another record of the same paper`,
  ];
  say(`${parts.filter(Boolean).join('; ')}.`);
}
