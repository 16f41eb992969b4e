import { z } from 'zod';
import { QUEUES, VERDICTS } from '../../src-main/domain/judgement.ts';

/** The most outside text, in characters, that one field carries to the page. */
export const LIMITS = { line: 200, title: 400, source: 600, page: 6000, hidden: 1500 } as const;
/** The most entries that one list of outside text carries to the page. */
export const MOST = {
  findings: 50,
  hidden: 20,
  matches: 20,
  attachments: 50,
  fields: 60,
  links: 100,
  occurrences: 20,
  decisions: 50,
  problems: 200,
} as const;

/** Outside text as the page gets it: neutralised, plain and bounded. A cut preview ends in an ellipsis. */
export function preview(limit: number): z.ZodString {
  return z.string().max(limit + 1);
}

/** `start` is its offset in the raw text. */
const segment = z.strictObject({
  text: z.string().min(1),
  flagged: z.boolean(),
  isEvidence: z.literal(true).optional(),
  start: z.int().nonnegative(),
});

/** A preview in pieces, so that flagged spans can be marked. It may have an ellipsis at either end. */
export function marked(limit: number): z.ZodArray<typeof segment> {
  return z.array(segment).refine((segments) => segments.reduce((sum, { text }) => sum + text.length, 0) <= limit + 2);
}

/** The opening of a list that an outsider can make as long as they like. */
export function firstFew<Entry extends z.ZodType>(
  entry: Entry,
  most: number,
): z.ZodObject<{ shown: z.ZodArray<Entry>; total: z.ZodInt }> {
  return z.strictObject({ shown: z.array(entry).max(most), total: count });
}

export const id = z.int().positive();
export const count = z.int().nonnegative();
export const queue = z.enum(QUEUES);
export const verdict = z.enum(VERDICTS);

export const nothing = z.void();
/** False where the owner said no in a native dialog. */
export const confirmed = z.boolean();
export const inProject = z.strictObject({ projectId: id });
export const items = inProject.extend({ ids: z.array(id) });

/** Slow work that the page can stop. */
export const job = z.enum(['proposal', 'reach', 'hostile', 'preview', 'export', 'exam', 'flips', 'explanation']);
export const jobProgress = z.strictObject({ done: count, total: count }).nullable();

export type Queue = z.output<typeof queue>;
export type Verdict = z.output<typeof verdict>;
export type Segment = z.output<typeof segment>;
export type Job = z.output<typeof job>;
