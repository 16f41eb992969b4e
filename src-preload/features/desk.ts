import { z } from 'zod';
import { JUDGES } from '../../src-main/domain/judgement.ts';
import { CONCEALMENTS } from '../../src-main/domain/record.ts';
import { RULE_EFFECTS } from '../../src-main/domain/rule.ts';
import { TRUSTS } from '../../src-main/domain/screening.ts';
import {
  confirmed,
  count,
  firstFew,
  id,
  inProject,
  items,
  LIMITS,
  marked,
  MOST,
  nothing,
  preview,
  queue,
  verdict,
} from './common.ts';
import { findings } from './screening.ts';

export const standing = z.strictObject({
  queue,
  verdict: verdict.nullable(),
  reason: preview(LIMITS.title).nullable(),
  confidence: z.number().nullable(),
  /** Also set for an item that waits, once the learner has scored it. */
  acceptProbability: z.number().nullable(),
  /** The name of the deciding rule. */
  rule: z.string().nullable(),
  decidedBy: z.enum(JUDGES).nullable(),
  model: z.string().nullable(),
  provisional: z.boolean(),
  /** Null until the item has been screened. */
  trust: z.enum(TRUSTS).nullable(),
  /** In Unsure because of the screen or the monitor, whatever the verdict. */
  flagged: z.boolean(),
  /** The monitor's sign that an attack on the model worked. */
  alarm: z.string().nullable(),
  partlyRead: z.boolean(),
  stale: z.boolean(),
  /** The model's answer, where another judge filed the item. */
  beside: z.strictObject({ verdict, reason: preview(LIMITS.title) }).nullable(),
  /** Why the item failed, or is kept waiting. */
  cause: z.string().nullable(),
  /** Decisions on the item disagree. */
  hasConflict: z.boolean(),
});

/** `probability` is that the rule applies. It is null where the model has not scored it, or a field is missing. */
export const ruleResult = z.strictObject({
  name: z.string(),
  effect: z.enum(RULE_EFFECTS),
  isFieldRule: z.boolean(),
  probability: z.number().nullable(),
});

const itemRow = standing.extend({
  id,
  title: preview(LIMITS.line),
  excerpt: preview(LIMITS.line),
  sender: preview(LIMITS.line),
  /** The record's own date. */
  datedAt: z.number().nullable(),
  /** Imported since the owner last had the window open. */
  isNew: z.boolean(),
  /** The opening of the owner's note. Empty where there is none. */
  note: preview(LIMITS.line),
  /** Set where the text has changed since this decision, which is then not in force. */
  previousVerdict: verdict.nullable(),
  done: z.boolean(),
  confidential: z.boolean(),
});

const details = z.strictObject({
  lacksAbstract: z.boolean(),
  attachments: firstFew(z.strictObject({ name: preview(LIMITS.line), bytes: count }), MOST.attachments),
  fields: firstFew(z.strictObject({ name: preview(LIMITS.line), value: preview(LIMITS.title) }), MOST.fields),
});

const itemPage = z.strictObject({
  title: marked(LIMITS.title),
  sender: marked(LIMITS.line),
  source: marked(LIMITS.source),
  /** The record's own date. */
  datedAt: z.number().nullable(),
  fetchedAt: z.number(),
  findings,
  ruleResults: z.array(ruleResult),
  /** The passage closest to the deciding rule. `offset` is its start in the text, and null in the title. */
  evidence: z.strictObject({ text: preview(LIMITS.title), page: count, offset: count.nullable() }).nullable(),
  /** Flagged passages come first. */
  hidden: z.array(z.strictObject({ how: z.enum(CONCEALMENTS), text: marked(LIMITS.hidden) })).max(MOST.hidden),
  details,
  hiddenCount: count,
  text: marked(LIMITS.page),
  /** Counts from 0. */
  page: count,
  pageCount: count,
});

export const deskChannels = {
  /** An excerpt starts near the first word that `search` finds. */
  itemRows: { input: inProject.extend({ ids: z.array(id).max(200), search: z.string() }), output: z.array(itemRow) },
  itemPage: { input: inProject.extend({ id, page: count }), output: itemPage },
  decide: { input: items.extend({ verdict, rule: z.string().optional() }), output: nothing },
  /** Repeats the earlier decision of each item whose text has changed since. Gives how many there were. */
  confirmDecisions: { input: items, output: count },
  markDone: { input: items.extend({ done: z.boolean() }), output: nothing },
  markConfidential: { input: items, output: confirmed },
  /** One of the items that the step had touched, and how many there were. */
  undo: { input: inProject, output: itemRow.extend({ count }).nullable() },
  /** Without `ids`, all that have failed. */
  retryFailed: { input: items.partial({ ids: true }), output: nothing },
  deleteItems: { input: items, output: confirmed },
};

export type Standing = z.output<typeof standing>;
export type RuleResult = z.output<typeof ruleResult>;
export type ItemRow = z.output<typeof itemRow>;
export type ItemPage = z.output<typeof itemPage>;
export type Details = z.output<typeof details>;
