import { Flag, GitCompareArrows, Lock, StickyNote, UserCheck } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { ItemRow } from '../../src-preload/contract.ts';
import { shortDate } from '../ui/format.ts';
import { QUEUE_LOOKS } from '../ui/queues.ts';
import { Found } from './found.tsx';

function describeStatus({ hasConflict, decidedBy, cause, reason, acceptProbability }: ItemRow): string {
  if (hasConflict) return 'Conflicting decisions';
  if (decidedBy === 'owner') return 'Your decision';
  const leaning = acceptProbability === null ? '' : ` · leans to ${acceptProbability >= 0.5 ? 'accept' : 'reject'}`;
  return cause ?? reason ?? `Not read yet${leaning}`;
}

/** Shows the deciding rule's name as a label, in its position if the status quotes it. */
function Status({ row }: { row: ItemRow }): ReactNode {
  const status = describeStatus(row);
  if (row.rule === null) return status;
  const label = <bdi className="rule-name">{row.rule}</bdi>;
  const [before, after] = status.split(`“${row.rule}”`);
  return after === undefined ? (
    <>
      {label} {status}
    </>
  ) : (
    <>
      {before}
      {label}
      {after.replace(/^\./u, '')}
    </>
  );
}

/** `place` says where the item is, if the list does not. */
export const RowContent = memo(function RowContent({ row, place }: { row: ItemRow; place: string | null }): ReactNode {
  const { icon } = QUEUE_LOOKS[row.queue];
  const byOwner = row.decidedBy === 'owner';
  const Icon = row.hasConflict ? GitCompareArrows : byOwner ? UserCheck : row.flagged ? Flag : icon;
  const excerpt = row.title && row.excerpt;
  return (
    <>
      <div className="row">
        <span className="title clip grow" dir="auto">
          <Found text={row.title || row.excerpt || 'Empty item'} />
        </span>
        {row.isNew && <span className="badge">New</span>}
        {row.confidential && <Lock className="faint" aria-label="Confidential" />}
        {place && <span className="badge">{place}</span>}
        {row.datedAt !== null && <span className="date faint small figure">{shortDate(row.datedAt)}</span>}
      </div>
      {(row.sender || excerpt) && (
        <div className="excerpt row">
          {row.sender && (
            <span className="sender clip" dir="auto">
              <Found text={row.sender} />
            </span>
          )}
          <span className="clip grow" dir="auto">
            <Found text={excerpt} />
          </span>
        </div>
      )}
      <div className="why row small" data-tone={row.flagged ? 'quarantine' : row.queue}>
        <Icon className="toned" aria-label={row.flagged ? 'Flagged' : undefined} />
        {row.flagged && row.verdict && (
          <span className="said toned" data-tone={row.verdict}>
            {row.verdict === 'unsure' ? 'Unsure' : `Leans to ${row.verdict}`}
          </span>
        )}
        <span className="faint clip grow" dir="auto">
          <Status row={row} />
        </span>
        {row.provisional && (
          <span className="badge" title="No model has read this item.">
            Provisional
          </span>
        )}
        {row.previousVerdict && (
          <span className="badge warning">Changed, was {QUEUE_LOOKS[row.previousVerdict].name}</span>
        )}
        {row.note && (
          <span className="note-preview row">
            <StickyNote aria-label="Note" />
            <span className="clip" dir="auto">
              <Found text={row.note} />
            </span>
          </span>
        )}
      </div>
    </>
  );
});
