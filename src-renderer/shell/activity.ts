import type { Project, Queue, Status } from '../../src-preload/contract.ts';
import { bytes, duration, number } from '../ui/format.ts';

interface Activity {
  tone: Queue;
  text: string;
  /** How much is done, from 0 to 1. */
  share?: number;
}

function running({ phase, done, total, secondsLeft }: NonNullable<Status['progress']>): Omit<Activity, 'tone'> {
  if (phase === 'following') return { text: 'Another Winnow is sorting this project' };
  const left = secondsLeft === null ? '' : `, ${duration(secondsLeft)} left`;
  const verb = {
    screening: 'Screening',
    learning: 'Ordering',
    judging: 'Sorting',
    rereading: 'Reading provisional items:',
  }[phase];
  return { text: `${verb} ${number(Math.min(done + 1, total))} of ${number(total)}${left}`, share: done / total };
}

/** What the sorter is doing, in a few words. */
export function activityOf(status: Status, project: Project | undefined): Activity {
  const { download, progress, ended } = status;
  if (download) {
    const { name, receivedBytes, totalBytes } = download;
    return {
      tone: 'unsure',
      text: `Downloading ${name}: ${bytes(receivedBytes)} of ${bytes(totalBytes)}`,
      share: receivedBytes / totalBytes,
    };
  }
  if (status.paused) return { tone: 'waiting', text: 'Paused' };
  if (progress && (progress.total > 0 || progress.phase === 'following')) {
    const { text, share } = running(progress);
    return { tone: 'unsure', share, text: status.projectId === project?.id ? text : `${text} (another project)` };
  }
  if (ended === 'without-model') return { tone: 'accept', text: 'Sorted by the learner alone' };
  if (status.problem) return { tone: 'failed', text: 'Not sorting' };
  if (project?.counts.waiting) return { tone: 'waiting', text: `${number(project.counts.waiting)} waiting` };
  return { tone: 'accept', text: 'Up to date' };
}
