import { VERDICT_FIELDS, type VerdictRow } from '../app/item-cells.ts';
import type { Cell } from '../output/cells.ts';
import type { Layout } from './output.ts';

function explanation({ standing }: VerdictRow): Cell {
  if (standing.flagged && standing.reason)
    return standing.reason.map((reason) => `Flagged. ${reason} (${standing.verdict ?? ''})`);
  return standing.reason ?? standing.error;
}

/** The rows of every command that gives verdicts. An id is never cut, since `decide` needs it whole. */
export function verdictLayout(idWidth: number): Layout<VerdictRow> {
  return {
    fields: VERDICT_FIELDS,
    columns: [
      { heading: 'id', width: Math.min(Math.max(idWidth, 2), 28), wraps: true },
      { heading: 'queue', width: 10 },
      { heading: 'by', width: 7, cell: ({ standing }) => standing.decidedBy },
      {
        heading: 'item',
        width: 0.4,
        cell: ({ item, trust }) => (item.title.length > 0 || trust === 'malicious' ? item.title : item.text),
      },
      { heading: 'reason', width: 0.6, wraps: true, cell: explanation },
    ],
  };
}
