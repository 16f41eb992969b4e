import { z } from 'zod';
import { JUDGES } from '../../src-main/domain/judgement.ts';
import { TRUSTS } from '../../src-main/domain/screening.ts';
import { count, id, inProject, queue } from './common.ts';

const sort = z.enum(['likeliest', 'doubtful', 'newest']);
const filters = z
  .strictObject({
    sourceId: id,
    trust: z.enum(TRUSTS),
    decidedBy: z.enum(JUDGES),
    confidenceFrom: z.number(),
    confidenceBelow: z.number(),
    from: z.number(),
    before: z.number(),
    /** '' matches the items that have no deciding rule. */
    rule: z.string(),
    hasNote: z.boolean(),
    changed: z.boolean(),
    conflict: z.boolean(),
  })
  .partial();
/** With no queue it is about the whole project. */
const query = filters.extend({ queue: queue.optional(), done: z.boolean().optional(), search: z.string(), sort });
const size = z.strictObject({ total: count, flagged: count });

export const listChannels = {
  /** A page of the items that are not `held`, which the page keeps in their places itself. Flagged items come first. */
  listPage: {
    input: inProject.extend({ query, held: z.array(id), offset: count, limit: count }),
    output: z.strictObject({ others: size.extend({ ids: z.array(id) }), matches: size }),
  },
  /** For a selection. A null limit takes all the rest. */
  listIds: { input: inProject.extend({ query, offset: count, limit: count.nullable() }), output: z.array(id) },
  countByRule: {
    input: inProject.extend({ query }),
    output: z.array(z.strictObject({ rule: z.string().nullable(), count })),
  },
  /** How many items need the owner: changed since their decision, or in conflict. */
  countAlerts: { input: inProject, output: z.strictObject({ changed: count, conflict: count }) },
  /** How many confidential items every backend has refused. */
  countRefused: { input: inProject, output: count },
  /** Counts the open queue as seen, and gives how many items are new in each of the others. */
  visit: { input: inProject.extend({ open: queue.nullable() }), output: z.partialRecord(queue, count) },
};

export type Sort = z.output<typeof sort>;
export type Filters = z.output<typeof filters>;
export type ListQuery = z.output<typeof query>;
