import { FolderOpen, Import, RotateCw, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Project } from '../../src-preload/contract.ts';
import { chooseImport } from '../sources/importing.ts';
import { api } from '../state/api.ts';
import { perform } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { counted, number } from '../ui/format.ts';
import { Empty } from '../ui/layout.tsx';
import { QUEUE_LOOKS } from '../ui/queues.ts';
import { isNarrowed, UNREFINED, useDesk } from './desk-state.ts';
import { openQueue, refine } from './desk-store.ts';
import './desk.css';
import { Search } from './found.tsx';
import { ItemList } from './item-list.tsx';
import { ListTools } from './list-tools.tsx';
import { Reader } from './reader.tsx';
import { SelectionBar } from './selection-bar.tsx';

/** Where the owner's time counts most. */
const REVIEW_ORDER = ['unsure', 'accept', 'reject'] as const;

function NoItems(): ReactNode {
  return (
    <Empty
      icon={Import}
      tone="unsure"
      title="Drop a pile here"
      advice="Winnow reads mail, spreadsheets, JSON, citations, feeds, PDF, Word and text files, and folders of them. Your files are never changed."
    >
      <div className="row">
        <Button look="primary" icon={Import} onPress={() => chooseImport('files')}>
          Choose files
        </Button>
        <Button icon={FolderOpen} onPress={() => chooseImport('folder')}>
          Choose a folder
        </Button>
      </div>
    </Empty>
  );
}

/** Switches between a queue and those of its items that are marked done. */
function DoneSwitch({ project }: { project: Project }): ReactNode {
  const queue = useDesk((desk) => desk.queue);
  const done = useDesk((desk) => desk.done);
  if (!done && project.doneCounts[queue] === 0) return null;
  return (
    <Button look="quiet" onPress={() => openQueue(queue, !done)}>
      {done ? `Back to ${QUEUE_LOOKS[queue].name}` : `Show ${number(project.doneCounts[queue])} done`}
    </Button>
  );
}

function NothingListed({ counts }: Pick<Project, 'counts'>): ReactNode {
  const desk = useDesk();
  const { queue, done, everywhere } = desk;
  const { name, icon, empty } = QUEUE_LOOKS[queue];
  if (!isNarrowed(desk)) {
    const next = REVIEW_ORDER.find((other) => other !== queue && counts[other] > 0);
    return (
      <Empty icon={icon} tone={queue} title={`Nothing ${done ? 'done ' : ''}in ${name}`} advice={empty}>
        {next && (
          <Button icon={QUEUE_LOOKS[next].icon} tone={next} onPress={() => openQueue(next)}>
            Review {number(counts[next])} in {QUEUE_LOOKS[next].name}
          </Button>
        )}
      </Empty>
    );
  }
  return (
    <Empty
      icon={SearchX}
      title={everywhere ? 'No item matches' : `No match in ${name}`}
      advice="Every word must occur, and every filter must hold. A word is found by its beginning."
    >
      <div className="row">
        {!everywhere && <Button onPress={() => refine({ everywhere: true })}>Search everywhere</Button>}
        <Button onPress={() => refine(UNREFINED)}>Show all of {name}</Button>
      </div>
    </Empty>
  );
}

function NothingChosen({ criteria }: { criteria: string }): ReactNode {
  const queue = useDesk((desk) => desk.queue);
  return (
    <Empty
      icon={QUEUE_LOOKS[queue].icon}
      tone={queue}
      title="Choose an item"
      advice="Press J or click a row. The list then holds still while verdicts arrive."
    >
      <figure className="in-force card">
        <figcaption className="eyebrow">Sorting by</figcaption>
        <blockquote dir="auto">{criteria || 'Nothing yet. Press C to write criteria.'}</blockquote>
      </figure>
    </Empty>
  );
}

function ListHead({ project }: { project: Project }): ReactNode {
  const desk = useDesk();
  const { queue, done, everywhere, matches } = desk;
  const narrowed = isNarrowed(desk);
  const total = (done ? project.doneCounts : project.counts)[queue];
  return (
    <header className="pane-head row">
      <h1 className="grow clip">{everywhere ? 'Everywhere' : done ? 'Done' : QUEUE_LOOKS[queue].name}</h1>
      {!narrowed && <DoneSwitch project={project} />}
      {queue === 'failed' && total > 0 && !narrowed ? (
        <Button icon={RotateCw} onPress={() => perform(api.retryFailed({ projectId: project.id }))}>
          Retry all
        </Button>
      ) : (
        <span className="faint small figure">
          {narrowed ? `${number(matches.total)} found` : counted(total, 'item')}
        </span>
      )}
    </header>
  );
}

export function Desk({ project }: { project: Project }): ReactNode {
  const queue = useDesk((desk) => (desk.everywhere ? null : desk.queue));
  const listed = useDesk(({ list }) => list && list.total > 0);
  const cursor = useDesk((desk) => desk.cursor);
  const search = useDesk((desk) => desk.search);
  const { counts, doneCounts, brief } = project;

  if (!listed && [counts, doneCounts].flatMap(Object.values).every((count) => count === 0)) return <NoItems />;
  return (
    <Search value={search}>
      <main className="desk">
        <section className="list-pane" aria-label="List">
          <ListHead project={project} />
          <ListTools projectId={project.id} />
          {listed && <ItemList label={queue ? QUEUE_LOOKS[queue].name : 'Everywhere'} />}
        </section>
        <div className="item-pane">
          <SelectionBar />
          {listed === false && <NothingListed counts={counts} />}
          {listed &&
            (cursor === null ? <NothingChosen criteria={brief.criteria} /> : <Reader id={cursor} project={project} />)}
        </div>
      </main>
    </Search>
  );
}
