import { z } from 'zod';
import { count, firstFew, id, inProject, LIMITS, MOST, nothing, preview, verdict } from './common.ts';

const oneItem = inProject.extend({ id });

/** `text` is what the link was shown as. `host` and `address` are as a browser would read them, in ASCII. */
const link = z.strictObject({
  text: preview(LIMITS.line),
  host: preview(LIMITS.title),
  address: preview(LIMITS.source),
});

/** A backend that was sent an item. The address is empty for one inside Winnow. */
const exposure = z.strictObject({
  analyzer: z.string(),
  backend: z.string(),
  url: z.string(),
  locality: z.string(),
  at: count,
});

const itemExtras = z.strictObject({ note: z.string(), links: firstFew(link, MOST.links), hasFile: z.boolean() });

const decision = z.strictObject({
  id,
  /** Null for the owner. */
  reviewer: z.string().nullable(),
  verdict,
  rule: z.string().nullable(),
  decidedAt: z.number(),
  isUndone: z.boolean(),
  isForEarlierText: z.boolean(),
});

const occurrence = z.strictObject({
  title: preview(LIMITS.line),
  source: preview(LIMITS.source),
  ownId: preview(LIMITS.line),
  fetchedAt: z.number(),
  isSuperseded: z.boolean(),
});

const itemHistory = z.strictObject({
  /** Newest first. */
  decisions: firstFew(decision, MOST.decisions),
  conflict: z.array(decision),
  occurrences: firstFew(occurrence, MOST.occurrences),
  /** The decided and the current text, around their differences. Null unless the text has changed. */
  change: z.strictObject({ before: preview(LIMITS.page), after: preview(LIMITS.page) }).nullable(),
});

export const readerChannels = {
  getItemHistory: { input: oneItem, output: itemHistory },
  itemExtras: { input: oneItem, output: itemExtras },
  whereItWent: { input: oneItem, output: z.array(exposure) },
  /** Gives null where it was stopped. */
  explainItem: { input: oneItem, output: preview(LIMITS.source).nullable() },
  saveNote: { input: oneItem.extend({ note: z.string() }), output: nothing },
  /** The page names neither a path nor an address: the main process finds both from the item. */
  showFile: { input: oneItem, output: nothing },
  copyLink: { input: oneItem.extend({ index: count }), output: nothing },
};

export type OneItem = z.output<typeof oneItem>;
export type ItemExtras = z.output<typeof itemExtras>;
export type Decision = z.output<typeof decision>;
export type ItemHistory = z.output<typeof itemHistory>;
export type Exposure = z.output<typeof exposure>;
