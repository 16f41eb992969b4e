import { ArrowDownWideNarrow, Check, Layers, Search, X } from 'lucide-react';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover, ToggleButton } from 'react-aria-components';
import type { Sort } from '../../src-preload/contract.ts';
import { Button } from '../ui/button.tsx';
import { QUEUE_LOOKS } from '../ui/queues.ts';
import { isNarrowed, UNREFINED, useDesk } from './desk-state.ts';
import { refine } from './desk-store.ts';
import { FilterButton } from './filters.tsx';
import './list-tools.css';
import { RuleCounts } from './rule-counts.tsx';

export const SORTS: readonly (readonly [Sort, string])[] = [
  ['likeliest', 'Likeliest accept'],
  ['doubtful', 'Most doubtful'],
  ['newest', 'Newest'],
];
/** A letter or two begins most of the pile's words, which is slow to find and seldom meant. */
const SHORT_WORD = /(?:^|\s)\S{1,2}$/u;
const SHORT_WORD_WAIT_MS = 250;

function SortMenu(): ReactNode {
  const sort = useDesk((desk) => desk.sort);
  const current = new Map(SORTS).get(sort) ?? '';
  return (
    <MenuTrigger>
      <Button look="quiet" icon={ArrowDownWideNarrow} aria-label={`Sort: ${current}`}>
        <span className="clip">{current}</span>
      </Button>
      <Popover className="popover" placement="bottom end">
        <Menu selectionMode="single" selectedKeys={[sort]}>
          {SORTS.map(([id, name]) => (
            <MenuItem key={id} id={id} className="option" textValue={name} onAction={() => refine({ sort: id })}>
              <span className="grow">{name}</span>
              {id === sort && <Check />}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}

function leaveForList(event: KeyboardEvent<HTMLInputElement>): void {
  if (event.nativeEvent.isComposing || !['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return;
  event.preventDefault();
  event.currentTarget.blur();
  document.querySelector<HTMLElement>('.list')?.focus();
}

function SearchBox(): ReactNode {
  const search = useDesk((desk) => desk.search);
  const scope = useDesk(({ everywhere, queue }) => (everywhere ? 'everywhere' : QUEUE_LOOKS[queue].name));
  const narrowed = useDesk(isNarrowed);
  const [waiting, setWaiting] = useState<string | null>(null);
  function find(words: string): void {
    setWaiting(null);
    refine({ search: words });
  }
  useEffect(() => {
    const timer = waiting === null ? undefined : setTimeout(() => find(waiting), SHORT_WORD_WAIT_MS);
    return () => clearTimeout(timer);
  }, [waiting]);
  return (
    <div className="search row">
      <Search className="faint" />
      <input
        type="search"
        className="grow"
        dir="auto"
        aria-label="Search"
        placeholder={`Search ${scope}`}
        value={waiting ?? search}
        onChange={({ target: { value } }) => (SHORT_WORD.test(value) ? setWaiting(value) : find(value))}
        onBlur={() => waiting !== null && find(waiting)}
        onKeyDown={leaveForList}
      />
      {narrowed ? (
        <Button look="quiet" icon={X} aria-label="Clear search and filters" onPress={() => refine(UNREFINED)} />
      ) : (
        <kbd aria-hidden>/</kbd>
      )}
    </div>
  );
}

export function ListTools({ projectId }: { projectId: number }): ReactNode {
  const everywhere = useDesk((desk) => desk.everywhere);
  return (
    <search className="list-tools">
      <SearchBox />
      <div className="row small">
        <ToggleButton className="button quiet" isSelected={everywhere} onChange={(on) => refine({ everywhere: on })}>
          <Layers />
          Everywhere
        </ToggleButton>
        <FilterButton projectId={projectId} />
        <span className="grow" />
        <SortMenu />
      </div>
      <RuleCounts projectId={projectId} />
    </search>
  );
}
