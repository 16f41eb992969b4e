import { useEffect, useState } from 'react';
import { messageOf } from './api.ts';
import { useWorkspace } from './workspace.ts';

/** What `load`, a stable function, gives after every change. Undefined while it fails, for a cause shown elsewhere. */
export function useLive<Value>(load: () => Promise<Value>): Value | undefined {
  const revision = useWorkspace((state) => state.revision);
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    load().then(setValue, () => setValue(undefined));
  }, [load, revision]);
  return value;
}

/** The pause after a load, as a multiple of its duration. */
const COOLDOWN_FACTOR = 9;
const MAX_COOLDOWN_MS = 2000;

/** Like `useLive`, for a query that scans many items: changes during a load and its cooldown share the next load. */
export function useThrottledLive<Value>(load: () => Promise<Value>): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    const state = { isActive: true, isLoading: false, isStale: false };
    async function reload(): Promise<void> {
      state.isStale = true;
      if (state.isLoading) return;
      state.isLoading = true;
      while (state.isActive && state.isStale) {
        state.isStale = false;
        const startTime = performance.now();
        const result = await load().catch(() => undefined);
        if (state.isActive) setValue(result);
        const cooldown = Math.min((performance.now() - startTime) * COOLDOWN_FACTOR, MAX_COOLDOWN_MS);
        await new Promise((resolve) => setTimeout(resolve, cooldown));
      }
      state.isLoading = false;
    }
    void reload();
    const unsubscribe = useWorkspace.subscribe((now, previous) => {
      if (now.revision !== previous.revision) void reload();
    });
    return () => {
      state.isActive = false;
      unsubscribe();
    };
  }, [load]);
  return value;
}

interface Task<Result> {
  busy: boolean;
  result?: Result;
  problem?: string;
}

function settled<Result>(work: Promise<Result>): Promise<Task<Result>> {
  return work.then(
    (result) => ({ busy: false, result }),
    (error: unknown) => ({ busy: false, problem: messageOf(error) }),
  );
}

/** The state of something that a form starts, and the way to start it. */
export function useTask<Result = void>(): [Task<Result>, (work: () => Promise<Result>) => void] {
  const [task, setTask] = useState<Task<Result>>({ busy: false });
  function start(work: () => Promise<Result>): void {
    setTask({ busy: true });
    void settled(work()).then(setTask);
  }
  return [task, start];
}

/** What `load`, a stable function, gives when the view opens, and the way to ask again. */
export function useLoaded<Result>(load: () => Promise<Result>): [Task<Result>, () => void] {
  const [task, setTask] = useState<Task<Result>>({ busy: true });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => void settled(load()).then(setTask), [load, attempt]);
  function again(): void {
    setTask({ busy: true });
    setAttempt(attempt + 1);
  }
  return [task, again];
}
