import { ListFilter } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import { Dialog, DialogTrigger, Popover } from 'react-aria-components';
import type { Filters } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { useLive } from '../state/hooks.ts';
import { Button } from '../ui/button.tsx';
import { Choice, Field } from '../ui/fields.tsx';
import { useDesk } from './desk-state.ts';
import { refine } from './desk-store.ts';

type Option = readonly [name: string, filters: Filters];

const TRUSTS: Option[] = [
  ['Benign', { trust: 'benign' }],
  ['Suspicious', { trust: 'suspicious' }],
  ['Malicious', { trust: 'malicious' }],
];
const JUDGES: Option[] = [
  ['You', { decidedBy: 'owner' }],
  ['The model', { decidedBy: 'model' }],
  ['A field rule', { decidedBy: 'rule' }],
  ['The learner (provisional)', { decidedBy: 'learner' }],
  ['The screen', { decidedBy: 'screen' }],
];
const STATUSES: Option[] = [
  ['With a note', { hasNote: true }],
  ['Changed since decided', { changed: true }],
  ['Conflicting decisions', { conflict: true }],
];
const CONFIDENCES: Option[] = [
  ['Under 70%', { confidenceFrom: 0, confidenceBelow: 0.7 }],
  ['70% to 89%', { confidenceFrom: 0.7, confidenceBelow: 0.9 }],
  ['90% or more', { confidenceFrom: 0.9, confidenceBelow: undefined }],
];

function narrow(change: Filters): void {
  refine({ filters: { ...useDesk.getState().filters, ...change } });
}

/** An option unsets the filters of the others, and "Any" unsets them all. */
function OneOf({ label, options }: { label: string; options: readonly Option[] }): ReactNode {
  const filters = useDesk((desk) => desk.filters);
  const keys = [...new Set(options.flatMap(([, option]) => Object.keys(option)))] as (keyof Filters)[];
  const unset = Object.fromEntries(keys.map((key) => [key, undefined]));
  const all: Option[] = [['Any', {}], ...options];
  return (
    <Choice
      label={label}
      value={String(all.findIndex(([, option]) => keys.every((key) => option[key] === filters[key])))}
      options={all.map(([name], index) => [String(index), name] as const)}
      onChange={(index) => narrow({ ...unset, ...all[Number(index)]?.[1] })}
    />
  );
}

/** Days are local, and both ends count. */
function Day({ label, bound }: { label: string; bound: 'from' | 'before' }): ReactNode {
  const time = useDesk((desk) => desk.filters[bound]);
  const daysOn = +(bound === 'before');
  // Swedish dates are written as a date field wants them.
  const [day, setDay] = useState(time === undefined ? '' : new Date(time - daysOn).toLocaleDateString('sv'));
  function change(typed: string): void {
    const midnight = new Date(`${typed}T00:00`);
    setDay(typed);
    narrow({ [bound]: midnight.setDate(midnight.getDate() + daysOn) || undefined });
  }
  return <Field label={label} shape="day" value={day} onChange={change} />;
}

function FilterFields({ projectId }: { projectId: number }): ReactNode {
  const sources = useLive(useCallback(() => api.listSources({ projectId }), [projectId])) ?? [];
  return (
    <div className="columns">
      <OneOf label="Status" options={STATUSES} />
      <OneOf label="Source" options={sources.map(({ id, name }) => [name, { sourceId: id }])} />
      <OneOf label="Trust" options={TRUSTS} />
      <OneOf label="Decided by" options={JUDGES} />
      <OneOf label="Confidence" options={CONFIDENCES} />
      <Day label="From" bound="from" />
      <Day label="Through" bound="before" />
    </div>
  );
}

export function FilterButton({ projectId }: { projectId: number }): ReactNode {
  const inForce = useDesk(
    ({ filters: { confidenceFrom, confidenceBelow, from, before, ...others } }) =>
      [...Object.values(others), confidenceFrom ?? confidenceBelow, from ?? before].filter(
        (value) => value !== undefined,
      ).length,
  );
  return (
    <DialogTrigger>
      <Button id="filter" look="quiet" icon={ListFilter} data-selected={inForce > 0 || undefined}>
        Filter{inForce > 0 && ` · ${inForce}`}
      </Button>
      <Popover className="popover filters" placement="bottom start">
        <Dialog aria-label="Filters">
          <FilterFields projectId={projectId} />
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
