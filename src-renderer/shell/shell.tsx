import { Plus, Wheat } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Criteria } from '../criteria/criteria.tsx';
import { Desk } from '../desk/desk.tsx';
import { Guide } from '../first-run/guide.tsx';
import { Recall } from '../recall/recall.tsx';
import { RefusalBanner } from '../settings/refusal-banner.tsx';
import { Settings } from '../settings/settings.tsx';
import { Sources } from '../sources/sources.tsx';
import { api } from '../state/api.ts';
import { openSheet, perform, useProject, useWorkspace } from '../state/workspace.ts';
import { Try } from '../try/try.tsx';
import { Button } from '../ui/button.tsx';
import { Empty, Notice } from '../ui/layout.tsx';
import { Usage } from '../usage/usage.tsx';
import { DropTarget } from './drop-target.tsx';
import { Sheets } from './sheets.tsx';
import './shell.css';
import { Sidebar } from './sidebar.tsx';
import { StatusBar } from './status-bar.tsx';
import { Toast } from './toast.tsx';
import { useCommands } from './use-commands.ts';

const PROJECT_SCREENS = { desk: Desk, criteria: Criteria, try: Try, recall: Recall, sources: Sources };

function CurrentScreen(): ReactNode {
  const screen = useWorkspace((state) => state.screen);
  const loaded = useWorkspace((state) => state.overview !== null);
  const project = useProject();
  if (!loaded) return <Empty icon={Wheat} title="Opening" advice="Reading your projects." />;
  if (screen === 'usage') return <Usage />;
  if (screen === 'settings') return <Settings />;
  if (!project) {
    return (
      <Empty
        icon={Wheat}
        tone="unsure"
        title="Start a project"
        advice="A project is one pile, and the criteria that it is sorted by."
      >
        <Button look="primary" icon={Plus} onPress={() => openSheet({ kind: 'new-project' })}>
          New project
        </Button>
      </Empty>
    );
  }
  const Screen = PROJECT_SCREENS[screen];
  return (
    <Fragment key={project.id}>
      {screen === 'desk' && <Guide project={project} />}
      {screen === 'desk' && <RefusalBanner project={project} />}
      <Screen project={project} />
    </Fragment>
  );
}

function Problems(): ReactNode {
  const problem = useWorkspace((state) => state.problem);
  const halted = useWorkspace((state) => state.overview?.status.problem);
  return (
    <>
      {halted && (
        <Notice kind="note" action={<Button onPress={() => perform(api.setPaused(false))}>Try again</Button>}>
          {halted}
        </Notice>
      )}
      {problem && (
        <Notice
          kind="problem"
          action={<Button onPress={() => useWorkspace.setState({ problem: null })}>Dismiss</Button>}
        >
          {problem}
        </Notice>
      )}
    </>
  );
}

export function Shell(): ReactNode {
  useCommands();
  return (
    <div className="shell">
      <Sidebar />
      <div className="stage">
        <Problems />
        <CurrentScreen />
        <Toast />
        <DropTarget />
      </div>
      <StatusBar />
      <Sheets />
    </div>
  );
}
