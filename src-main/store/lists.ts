import type { Judge, Queue } from '../domain/judgement.ts';
import type { Trust } from '../domain/screening.ts';
import { matchQuery } from './search.ts';
import { ID_LIST, type Sql } from './sql.ts';

/** What the owner is looking at. Every condition that is given must hold. */
export interface ListQuery {
  /** Every queue, done or not, where none is given. */
  readonly queue?: Queue;
  /** Lists a queue's items that are marked done instead of the others. */
  readonly done?: boolean;
  readonly search?: string;
  readonly sourceId?: number;
  /** For these three, false is the same as leaving them out. */
  readonly hasNote?: boolean;
  /** The text has changed since the decision. */
  readonly changed?: boolean;
  readonly conflict?: boolean;
  readonly trust?: Trust;
  /** The name of the deciding rule, or '' for the items that have none. */
  readonly rule?: string;
  /** `model` takes in `cache`. */
  readonly decidedBy?: Judge;
  readonly confidenceFrom?: number;
  readonly confidenceBelow?: number;
  /** By the record's own date, or else its import. */
  readonly from?: number;
  readonly before?: number;
  readonly sort?: keyof typeof ORDERS;
}

export interface ListSize {
  readonly total: number;
  readonly flagged: number;
}

const HELD = `+id IN (${ID_LIST.replace('?', '@held')})`;

/** Flagged items always come first, as a group of their own. */
const ORDERS = {
  likeliest: 'flagged DESC, accept_chance DESC, id',
  doubtful: "flagged DESC, decided_by IS 'owner', coalesce(confidence, 0.5 + abs(accept_chance - 0.5)), id",
  newest: 'flagged DESC, dated_at DESC, id DESC',
};

function selectLeaders(idQuery: string): string {
  return `SELECT coalesce(leader_id, id) FROM items WHERE id IN (${idQuery})`;
}

const CONDITIONS = {
  queue: 'queue = @queue AND done = @done',
  search: `+id IN (SELECT rowid FROM search WHERE search MATCH @search
    UNION ALL ${selectLeaders('SELECT rowid FROM note_search WHERE note_search MATCH @search')})`,
  sourceId: `(+source_id = @sourceId OR +id IN (
    SELECT coalesce(i.leader_id, i.id) FROM source_files sf CROSS JOIN occurrences o ON o.file_id = sf.file_id
    CROSS JOIN items i ON i.id = o.item_id
    WHERE sf.source_id = @sourceId AND o.is_superseded = 0 AND (i.source_id != @sourceId OR i.leader_id IS NOT NULL)))`,
  hasNote: `+id IN (${selectLeaders('SELECT item_id FROM notes')})`,
  changed: 'previous_verdict IS NOT NULL',
  conflict: 'has_conflict',
  trust: 'trust = @trust',
  rule: "coalesce(rule, '') = @rule",
  decidedBy: "replace(decided_by, 'cache', 'model') = @decidedBy",
  confidenceFrom: 'confidence >= @confidenceFrom',
  confidenceBelow: 'confidence < @confidenceBelow',
  from: 'dated_at >= @from',
  before: 'dated_at < @before',
};

function selection(projectId: number, query: ListQuery): { from: string; values: object } {
  const values = {
    ...query,
    projectId,
    hasNote: query.hasNote ? 1 : undefined,
    changed: query.changed ? 1 : undefined,
    conflict: query.conflict ? 1 : undefined,
    done: +(query.done ?? false),
    search: matchQuery(query.search ?? '') ?? undefined,
  };
  const conditions = Object.entries(CONDITIONS).flatMap(([name, condition]) =>
    values[name as keyof typeof CONDITIONS] === undefined ? [] : [condition],
  );
  // Across queues no index gives the order, and the table is quicker to read straight through.
  const project = query.queue ? 'project_id = @projectId' : '+project_id = @projectId';
  return {
    from: [`FROM items WHERE ${project}`, "queue != 'merged'", ...conditions].join(' AND '),
    values,
  };
}

export class Lists {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** A limit of -1 is none. `held` items are passed over. */
  page(projectId: number, query: ListQuery, offset: number, limit: number, held: readonly number[] = []): number[] {
    const { from, values } = selection(projectId, query);
    const order = ORDERS[query.sort ?? 'likeliest'];
    return this.#sql.column<number>(`SELECT id ${from} AND NOT ${HELD} ORDER BY ${order} LIMIT @limit OFFSET @offset`, {
      ...values,
      held: JSON.stringify(held),
      limit,
      offset,
    });
  }

  countByRule(projectId: number, query: ListQuery): { rule: string | null; count: number }[] {
    const { from, values } = selection(projectId, query);
    return this.#sql.all(`SELECT rule, count(*) AS count ${from} GROUP BY rule ORDER BY count DESC, rule`, values);
  }

  /** The size of the list, and of its part that is not `held`. */
  size(projectId: number, query: ListQuery, held: readonly number[] = []): ListSize & { others: ListSize } {
    const { from, values } = selection(projectId, query);
    const [total = 0, flagged = 0, heldTotal = 0, heldFlagged = 0] = Object.values(
      this.#sql.get<Record<string, number>>(
        `SELECT count(*), total(flagged), total(${HELD}), total(flagged AND ${HELD}) ${from}`,
        { ...values, held: JSON.stringify(held) },
      ) ?? {},
    );
    return { total, flagged, others: { total: total - heldTotal, flagged: flagged - heldFlagged } };
  }
}
