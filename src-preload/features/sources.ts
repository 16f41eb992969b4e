import { z } from 'zod';
import { confirmed, count, firstFew, id, inProject, LIMITS, MOST, nothing, preview } from './common.ts';

/** What the owner chose or dropped. The page has a token for it, and names columns by their position. */
const offer = z.strictObject({
  token: z.uuid(),
  files: z.array(
    z.strictObject({
      name: preview(LIMITS.line),
      folder: z.boolean(),
      mail: z.boolean(),
      /** Whether it may hold mail or feed entries, which a start date leaves out. */
      dated: z.boolean(),
      table: z
        .strictObject({
          columns: z.array(z.strictObject({ name: preview(LIMITS.line), sample: preview(LIMITS.line) })),
          title: count.nullable(),
          text: z.array(count),
        })
        .nullable(),
    }),
  ),
});
const columnChoice = z.strictObject({ title: count.nullable(), text: z.array(count).min(1) });

const importReport = z.strictObject({
  added: count,
  changed: count,
  known: count,
  merged: count,
  /** What had been read by then is kept. */
  stopped: z.boolean(),
  problems: firstFew(
    z.strictObject({ source: preview(LIMITS.source), line: count.nullable(), cause: z.string() }),
    MOST.problems,
  ),
});

const source = z.strictObject({
  id,
  kind: z.enum(['path', 'feed', 'pasted']),
  name: preview(LIMITS.line),
  location: preview(LIMITS.source),
  items: count,
  confidentialItems: count,
  confidential: z.boolean(),
  /** It brings only mail, which is confidential whatever its source is. */
  mailbox: z.boolean(),
  watched: z.boolean(),
  since: z.number().nullable(),
  lastSuccess: z.number().nullable(),
  lastError: z.string().nullable(),
});
const ofSource = inProject.extend({ id });

export const sourceChannels = {
  chooseImport: { input: inProject.extend({ pick: z.enum(['files', 'folder', 'opml']) }), output: offer.nullable() },
  offerPaths: { input: inProject.extend({ paths: z.array(z.string().min(1)).min(1) }), output: offer.nullable() },
  importOffer: {
    input: inProject.extend({
      token: z.uuid(),
      /** One for each file. Null leaves the choice to Winnow. */
      columns: z.array(columnChoice.nullable()),
      since: z.number().nullable(),
      confidential: z.boolean(),
    }),
    output: importReport,
  },
  addFeed: { input: inProject.extend({ address: z.string(), confidential: z.boolean() }), output: importReport },
  refreshSources: { input: inProject, output: importReport },
  stopImport: { input: nothing, output: nothing },
  listSources: { input: inProject, output: z.array(source) },
  updateSource: {
    input: ofSource.extend({ watched: z.boolean().optional(), confidential: z.boolean().optional() }),
    output: confirmed,
  },
  deleteSource: { input: ofSource, output: confirmed },
};

export type Offer = z.output<typeof offer>;
export type ColumnChoice = z.output<typeof columnChoice>;
export type ImportReport = z.output<typeof importReport>;
export type Source = z.output<typeof source>;
