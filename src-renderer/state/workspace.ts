import { create } from 'zustand';
import type { ImportReport, Offer, Overview, Project } from '../../src-preload/contract.ts';
import { api, messageOf } from './api.ts';

export type Screen = 'desk' | 'criteria' | 'try' | 'recall' | 'sources' | 'usage' | 'settings';

/** Words in an item that the owner holds to be an injection. */
export interface Marking {
  projectId: number;
  id: number;
  passage: string;
}

type OpenSheet =
  | {
      kind:
        | 'help'
        | 'palette'
        | 'new-project'
        | 'model'
        | 'edit-project'
        | 'looking'
        | 'feed'
        | 'export'
        | 'choose-rule';
    }
  | { kind: 'import'; projectId: number; offer: Offer }
  | { kind: 'import-report'; report: ImportReport }
  | { kind: 'mark'; marking: Marking; pageText: string }
  | { kind: 'signature'; marking: Marking }
  | { kind: 'edit-rule'; ruleIndex: number | null };

interface Workspace {
  overview: Overview | null;
  /** Goes up whenever anything stored may have changed, so that views know to read again. */
  revision: number;
  projectId: number | null;
  screen: Screen;
  sheet: OpenSheet | null;
  /** Whether `sheet` holds unsaved input. */
  isFormDirty: boolean;
  /** Opens when `sheet` closes. */
  pendingSheet: OpenSheet | null;
  toast: { text: string; undoable: boolean } | null;
  problem: string | null;
}

const LAST_PROJECT = 'last-project';

export const useWorkspace = create<Workspace>(() => ({
  overview: null,
  revision: 0,
  projectId: Number(localStorage.getItem(LAST_PROJECT)),
  screen: 'desk',
  sheet: null,
  isFormDirty: false,
  pendingSheet: null,
  toast: null,
  problem: null,
}));

const { setState } = useWorkspace;

export function projectOf({ overview, projectId }: Workspace): Project | undefined {
  return overview?.projects.find(({ id }) => id === projectId);
}

export function useProject(): Project | undefined {
  return useWorkspace(projectOf);
}

export function show(screen: Screen): void {
  setState({ screen, toast: null });
}

/** Defers `sheet` while another holds unsaved input, as when an import ends in the background. */
export function openSheet(sheet: OpenSheet): void {
  setState(({ isFormDirty }) => (isFormDirty ? { pendingSheet: sheet } : { sheet }));
}

export function closeSheet(): void {
  setState(({ pendingSheet }) => ({ sheet: pendingSheet, pendingSheet: null, isFormDirty: false }));
}

export function say(text: string, undoable = false): void {
  setState({ toast: { text, undoable } });
}

export function report(error: unknown): void {
  setState({ problem: messageOf(error) });
}

export function openProject(projectId: number): void {
  localStorage.setItem(LAST_PROJECT, String(projectId));
  setState({ projectId, screen: 'desk', toast: null });
}

export async function refresh(): Promise<void> {
  const overview = await api.overview();
  setState(({ projectId, revision }) => ({
    overview,
    revision: revision + 1,
    projectId: (overview.projects.find(({ id }) => id === projectId) ?? overview.projects[0])?.id ?? null,
  }));
}

/** Shows the result of a change that has no form of its own to show a failure in. */
export function perform(change: Promise<unknown>): void {
  change.then(refresh).catch(report);
}

export function followChanges(): void {
  useWorkspace.subscribe((now, before) => {
    const project = projectOf(now);
    if (project && project.id !== projectOf(before)?.id) api.openProject({ projectId: project.id }).catch(report);
  });
  api.onChange(() => void refresh().catch(report));
  refresh().catch(report);
}
