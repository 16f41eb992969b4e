import type { ReactNode } from 'react';
import { RuleDialog } from '../criteria/rule-dialog.tsx';
import { RulePicker } from '../desk/rule-picker.tsx';
import { ExportSheet } from '../export/export-sheet.tsx';
import { EditProject, NewProject } from '../project/project-sheets.tsx';
import { MarkSheet } from '../screening/mark-sheet.tsx';
import { SignatureSheet } from '../screening/signature-sheet.tsx';
import { ModelChooser } from '../settings/model-chooser.tsx';
import { FeedSheet } from '../sources/feed-sheet.tsx';
import { ImportSheet, LookingSheet } from '../sources/import-sheet.tsx';
import { ReportSheet } from '../sources/report-sheet.tsx';
import { useProject, useWorkspace } from '../state/workspace.ts';
import { KeysSheet } from './keys-sheet.tsx';
import { Palette } from './palette.tsx';

export function Sheets(): ReactNode {
  const sheet = useWorkspace((state) => state.sheet);
  const project = useProject();
  if (!sheet) return null;
  switch (sheet.kind) {
    case 'help':
      return <KeysSheet />;
    case 'palette':
      return <Palette />;
    case 'new-project':
      return <NewProject />;
    case 'model':
      return <ModelChooser project={project} />;
    case 'edit-project':
      return project && <EditProject project={project} />;
    case 'edit-rule':
      return project && <RuleDialog project={project} ruleIndex={sheet.ruleIndex} />;
    case 'choose-rule':
      return project && <RulePicker project={project} />;
    case 'mark':
      return <MarkSheet marking={sheet.marking} pageText={sheet.pageText} />;
    case 'signature':
      return <SignatureSheet marking={sheet.marking} />;
    case 'import-report':
      return <ReportSheet report={sheet.report} />;
    case 'looking':
      return <LookingSheet />;
    case 'import':
      return <ImportSheet projectId={sheet.projectId} offer={sheet.offer} />;
    case 'feed':
      return project && <FeedSheet projectId={project.id} />;
    case 'export':
      return project && <ExportSheet project={project} />;
  }
}
