import { z } from 'zod';
import { count, id, inProject, jobProgress, LIMITS, nothing, preview, verdict } from './common.ts';
import { ruleResult, standing } from './desk.ts';
import { brief } from './projects.ts';
import { findings } from './screening.ts';

/** The request is null for a malicious text, which is never sent. */
const trial = z.strictObject({
  standing,
  ruleResults: z.array(ruleResult),
  evidence: preview(LIMITS.title).nullable(),
  findings,
  request: z.string().nullable(),
  tokensIn: count,
  tokensOut: count,
  seconds: z.number(),
});

const answer = z.strictObject({ verdict, reason: preview(LIMITS.title) });
const flip = z.strictObject({
  id,
  title: preview(LIMITS.line),
  decision: verdict.nullable(),
  before: answer,
  after: answer,
});
const editPreview = z.strictObject({
  compared: count,
  flips: z.array(flip),
  /** Of the sampled items that the owner has accepted or rejected, how many the model gets right. */
  agreement: z.strictObject({ of: count, before: count, after: count }),
});
const briefVersion = z.strictObject({ version: count, savedAt: z.number(), brief });

export const criteriaChannels = {
  defaultInstructions: { input: nothing, output: brief.omit({ criteria: true }) },
  saveBrief: { input: inProject.extend({ brief }), output: nothing },
  /** Newest first. */
  briefVersions: { input: inProject, output: z.array(briefVersion) },
  /** Gives null where it was stopped. */
  previewEdit: { input: inProject.extend({ brief, size: z.int().min(1).max(200) }), output: editPreview.nullable() },
  previewEditProgress: { input: nothing, output: jobProgress },
  /** `seconds` is what judging them again would take, where the model's pace is known. */
  staleVerdicts: { input: inProject, output: z.strictObject({ count, seconds: count.nullable() }) },
  redoStale: { input: inProject, output: nothing },
  tryText: { input: inProject.extend({ brief, text: z.string() }), output: trial },
};

export type Trial = z.output<typeof trial>;
export type Flip = z.output<typeof flip>;
export type EditPreview = z.output<typeof editPreview>;
export type BriefVersion = z.output<typeof briefVersion>;
