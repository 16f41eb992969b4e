import {
  ChartNoAxesColumn,
  FlaskConical,
  Inbox,
  Import,
  Keyboard,
  PenLine,
  SearchCheck,
  Settings2,
  Share,
  Wheat,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Project, Queue } from '../../src-preload/contract.ts';
import { useDraft } from '../criteria/drafts.ts';
import { DecisionAlerts } from '../desk/alerts.tsx';
import { useDesk } from '../desk/desk-state.ts';
import { openQueue } from '../desk/desk-store.ts';
import { useNewCounts } from '../desk/new-counts.ts';
import { ProjectMenu } from '../project/project-menu.tsx';
import { QuarantineAlert } from '../screening/quarantine-alert.tsx';
import { useSettingsDraft } from '../settings/settings-draft.ts';
import { chooseImport } from '../sources/importing.ts';
import { openSheet, show, useProject, useWorkspace, type Screen } from '../state/workspace.ts';
import { number } from '../ui/format.ts';
import { QUEUE_LOOKS } from '../ui/queues.ts';

interface PlaceProps {
  name: string;
  icon: LucideIcon;
  tone?: Queue;
  current?: boolean;
  shortcut?: string;
  onPress: () => void;
  children?: ReactNode;
}

function Place({ name, icon: Icon, tone, current, shortcut, onPress, children }: PlaceProps): ReactNode {
  return (
    <Button className="place" data-tone={tone} aria-current={current ? 'page' : undefined} onPress={onPress}>
      <Icon />
      <span className="grow">{name}</span>
      {children}
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </Button>
  );
}

function ScreenLink({ screen, ...rest }: { screen: Screen } & Omit<PlaceProps, 'onPress'>): ReactNode {
  const current = useWorkspace((state) => state.screen === screen);
  return <Place {...rest} current={current} onPress={() => show(screen)} />;
}

function UnsavedBadge(): ReactNode {
  return <span className="badge warning">Unsaved</span>;
}

function CriteriaLink({ project }: { project: Project }): ReactNode {
  const { edited } = useDraft(project);
  return (
    <ScreenLink screen="criteria" name="Criteria" icon={PenLine} shortcut="C">
      {edited && <UnsavedBadge />}
    </ScreenLink>
  );
}

/** The order in which the bar fills: sorted grain on the left, what is still to come on the right. */
const SIEVE: readonly Queue[] = ['accept', 'unsure', 'reject', 'quarantine', 'failed', 'waiting'];

function Queues({ id, counts }: Pick<Project, 'id' | 'counts'>): ReactNode {
  const fresh = useNewCounts(id);
  // The two are read a moment apart, so during a run the new count can be ahead.
  const newIn = (queue: Queue): number => Math.min(fresh[queue] ?? 0, counts[queue]);
  const open = useDesk((desk) => (desk.everywhere ? null : desk.queue));
  const onDesk = useWorkspace((state) => state.screen === 'desk');
  return (
    <nav className="places" aria-label="Queues">
      <div className="sieve" aria-hidden>
        {SIEVE.filter((queue) => counts[queue] > 0).map((queue) => (
          <span key={queue} data-tone={queue} style={{ flexGrow: counts[queue] }} />
        ))}
      </div>
      {(Object.keys(QUEUE_LOOKS) as Queue[]).map((queue) => (
        <Place
          key={queue}
          name={QUEUE_LOOKS[queue].name}
          icon={QUEUE_LOOKS[queue].icon}
          tone={queue}
          current={onDesk && queue === open}
          onPress={() => openQueue(queue)}
        >
          {newIn(queue) > 0 && (
            <span
              className="new-count figure"
              title="New since you last looked"
              data-all={newIn(queue) === counts[queue] || undefined}
              data-count={newIn(queue).toLocaleString('en', { notation: 'compact' })}
            />
          )}
          <span className={counts[queue] > 0 ? 'figure small' : 'figure small faint'}>{number(counts[queue])}</span>
        </Place>
      ))}
    </nav>
  );
}

export function Sidebar(): ReactNode {
  const project = useProject();
  const hasSettingsDraft = useSettingsDraft((draft) => draft.form !== null);
  return (
    <aside className="sidebar">
      <div className="brand row">
        <Wheat />
        Winnow
      </div>
      {project && (
        <>
          <ProjectMenu project={project} />
          <Queues id={project.id} counts={project.counts} />
          <nav className="places" aria-label="Project">
            <CriteriaLink project={project} />
            <ScreenLink screen="try" name="Try" icon={FlaskConical} shortcut="T" />
            <ScreenLink screen="recall" name="What did I miss?" icon={SearchCheck} shortcut="W" />
            <ScreenLink screen="sources" name="Sources" icon={Inbox} shortcut="O" />
            <Place name="Import files" icon={Import} shortcut="I" onPress={() => chooseImport('files')} />
            <Place name="Export" icon={Share} onPress={() => openSheet({ kind: 'export' })} />
          </nav>
          <DecisionAlerts key={`decisions ${project.id}`} projectId={project.id} />
          <QuarantineAlert key={project.id} project={project} />
        </>
      )}
      <span className="grow" />
      <nav className="places" aria-label="Winnow">
        <ScreenLink screen="usage" name="Usage" icon={ChartNoAxesColumn} shortcut="U" />
        <ScreenLink screen="settings" name="Settings" icon={Settings2} shortcut=",">
          {hasSettingsDraft && <UnsavedBadge />}
        </ScreenLink>
        <Place name="Keys" icon={Keyboard} shortcut="?" onPress={() => openSheet({ kind: 'help' })} />
      </nav>
    </aside>
  );
}
