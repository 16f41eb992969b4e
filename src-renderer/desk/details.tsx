import { Paperclip } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Details, ItemHistory } from '../../src-preload/contract.ts';
import { bytes, counted, moment } from '../ui/format.ts';
import { Fold, More } from '../ui/layout.tsx';

export function Attachments({ attachments }: Pick<Details, 'attachments'>): ReactNode {
  if (attachments.total === 0) return null;
  return (
    <section className="attachments row wrap" aria-label="Attachments">
      {attachments.shown.map(({ name, bytes: size }, index) => (
        <span key={index} className="chip row">
          <Paperclip className="faint" />
          <bdi className="clip">{name || 'Unnamed'}</bdi>
          <span className="faint">{bytes(size)}</span>
        </span>
      ))}
      <More of={attachments} />
    </section>
  );
}

/** Every location at which the item was read. A single one is already in the reader's header. */
export function Occurrences({ occurrences }: Pick<ItemHistory, 'occurrences'>): ReactNode {
  if (occurrences.total < 2) return null;
  return (
    <Fold title={counted(occurrences.total, 'occurrence')}>
      <ul className="facts" aria-label="Occurrences">
        {occurrences.shown.map(({ title, source, ownId, fetchedAt, isSuperseded }, index) => (
          <li key={index} className="row wrap">
            <div className="grow">
              <bdi>{title}</bdi>
              <span className="hint">
                <bdi>{source}</bdi>
                {ownId && (
                  <>
                    {' '}
                    · id <bdi>{ownId}</bdi>
                  </>
                )}
              </span>
            </div>
            {isSuperseded && <span className="badge">Edited or moved since</span>}
            <span className="faint small figure">{moment(fetchedAt)}</span>
          </li>
        ))}
      </ul>
      <More of={occurrences} />
    </Fold>
  );
}

export function OtherFields({ fields }: Pick<Details, 'fields'>): ReactNode {
  if (fields.total === 0) return null;
  return (
    <Fold title={counted(fields.total, 'other field')}>
      <dl className="provenance">
        {fields.shown.map(({ name, value }, index) => (
          <Fragment key={index}>
            <dt>
              <bdi>{name}</bdi>
            </dt>
            <dd>
              <bdi>{value}</bdi>
            </dd>
          </Fragment>
        ))}
      </dl>
      <More of={fields} />
    </Fold>
  );
}
