import { Cpu, Lock, Settings2 } from 'lucide-react';
import { useCallback, type ReactNode } from 'react';
import type { Project } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { useLive, useThrottledLive } from '../state/hooks.ts';
import { perform, say, show, useWorkspace } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { bytes, counted } from '../ui/format.ts';
import { noteFileChanged } from './exam-store.ts';

async function addBuiltInFallback(): Promise<void> {
  const { form, builtIn } = await api.readSettings();
  const fallback = [...new Set([...form.route.fallback, builtIn])];
  if (!(await api.saveSettings({ ...form, route: { ...form.route, fallback } }))) return;
  noteFileChanged();
  say('The built-in model now reads what your other backends cannot take.');
}

function RefusedItems({ projectId, reason }: { projectId: number; reason: string }): ReactNode {
  const refusedCount = useThrottledLive(useCallback(() => api.countRefused({ projectId }), [projectId]));
  const model = useLive(api.builtInModel);
  if (!refusedCount) return null;
  return (
    <section className="guide" aria-label="Confidential items">
      <Lock />
      <div className="words" role="status">
        <h2>No backend may read {counted(refusedCount, 'confidential item')}</h2>
        <p>
          {reason} The built-in model can read {refusedCount > 1 ? 'them' : 'it'} on this machine
          {model?.bytes ? `, after a download of ${bytes(model.bytes)}` : ''}.
        </p>
      </div>
      <div className="row wrap">
        <Button icon={Settings2} onPress={() => show('settings')}>
          Open Settings
        </Button>
        <Button look="primary" icon={Cpu} onPress={() => perform(addBuiltInFallback())}>
          Use the built-in model
        </Button>
      </div>
    </section>
  );
}

/** Shown while the project has unread confidential items and every backend on the route is barred from them. */
export function RefusalBanner({ project }: { project: Project }): ReactNode {
  const backends = useWorkspace((state) => state.overview?.status.backends) ?? [];
  if (project.noModel || backends.length === 0 || backends.some(({ confidential }) => confidential.allowed))
    return null;
  return (
    <RefusedItems projectId={project.id} reason={backends.map(({ confidential }) => confidential.why).join(' ')} />
  );
}
