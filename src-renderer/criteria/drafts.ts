import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Brief, Project } from '../../src-preload/contract.ts';
import { useWorkspace } from '../state/workspace.ts';

/** Unsaved edits by project id. They persist across screens and restarts, and Try uses them. */
const useDrafts = create(persist<Record<number, Brief | undefined>>(() => ({}), { name: 'criteria-drafts' }));

/** Removes the drafts of deleted projects, and those that equal the saved criteria. */
useWorkspace.subscribe(({ overview }, previous) => {
  if (!overview || overview === previous.overview) return;
  for (const [projectId, draft] of Object.entries(useDrafts.getState())) {
    const saved = overview.projects.find(({ id }) => id === Number(projectId))?.brief;
    if (draft && (!saved || sameBrief(draft, saved))) useDrafts.setState({ [projectId]: undefined });
  }
});

interface Draft {
  brief: Brief;
  edited: boolean;
  edit: (change: Partial<Brief>) => void;
  discard: () => void;
}

export function sameBrief(one: Brief, other: Brief): boolean {
  return one.criteria === other.criteria && one.prompt === other.prompt && one.guard === other.guard;
}

export function useDraft({ id, brief: saved }: Project): Draft {
  const brief = useDrafts((drafts) => drafts[id]) ?? saved;
  return {
    brief,
    edited: !sameBrief(brief, saved),
    edit: (change) => useDrafts.setState({ [id]: { ...brief, ...change } }),
    discard: () => useDrafts.setState({ [id]: undefined }),
  };
}
