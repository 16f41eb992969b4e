import { z } from 'zod';
import { count, id, job, jobProgress, nothing } from './common.ts';
import { project } from './projects.ts';
import { backendState } from './settings.ts';

export const usageRow = z.strictObject({
  analyzer: z.string(),
  backend: z.string(),
  calls: count,
  tokensIn: count,
  tokensOut: count,
  badAnswers: count,
  escalations: count,
  cacheHits: count,
});

const status = z.strictObject({
  /** The project that `progress` is about. */
  projectId: id.nullable(),
  progress: z
    .strictObject({
      phase: z.enum(['following', 'screening', 'learning', 'judging', 'rereading']),
      done: count,
      total: count,
      secondsLeft: count.nullable(),
    })
    .nullable(),
  ended: z.enum(['finished', 'pilot', 'without-model', 'paused']).nullable(),
  paused: z.boolean(),
  download: z.strictObject({ name: z.string(), receivedBytes: count, totalBytes: count }).nullable(),
  /** How many records a running import has read. */
  imported: count.nullable(),
  /** How many items a running hostile test has been through. */
  hostile: jobProgress,
  /** How many items of a running exam have been answered. */
  exam: jobProgress,
  backends: z.array(backendState),
  /** What keeps the model from sorting. */
  problem: z.string().nullable(),
  notices: z.array(z.string()),
});

const overview = z.strictObject({ projects: z.array(project), usage: z.array(usageRow), status });

export const overviewChannels = {
  overview: { input: nothing, output: overview },
  setPaused: { input: z.boolean(), output: nothing },
  /** The call that started the job then gives null. */
  stopJob: { input: job, output: nothing },
};

export type UsageRow = z.output<typeof usageRow>;
export type Status = z.output<typeof status>;
export type Overview = z.output<typeof overview>;
