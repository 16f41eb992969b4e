import { GraduationCap, X } from 'lucide-react';
import { useCallback, type ReactNode } from 'react';
import { api } from '../state/api.ts';
import { useLive } from '../state/hooks.ts';
import { useWorkspace } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/layout.tsx';
import { cancelExams, examine, useExams } from './exam-store.ts';

function Sitting({ begun }: { begun: boolean }): ReactNode {
  const progress = useWorkspace((state) => (begun ? state.overview?.status.exam : null));
  return (
    <div className="row">
      <span className="grow figure">
        {progress ? `Taking the exam: ${progress.done} of ${progress.total} items` : 'Waiting to take the exam'}
      </span>
      {progress && <progress value={progress.done / progress.total} aria-label="Exam" />}
      <Button icon={X} onPress={cancelExams}>
        Cancel
      </Button>
    </div>
  );
}

/** The exam is of the backend as saved, so it is not offered while the form differs. */
export function Exam({ name, unsaved }: { name: string; unsaved: boolean }): ReactNode {
  const result = useLive(useCallback(() => api.examResult({ name }), [name]));
  const place = useExams(({ due }) => due.indexOf(name));
  const problem = useExams(({ problems }) => problems.get(name));
  if (place >= 0) return <Sitting begun={place === 0} />;
  if (unsaved) return null;
  const button = (
    <Button icon={GraduationCap} onPress={() => examine([name])}>
      {result ? 'Retake' : 'Take the exam'}
    </Button>
  );
  return (
    <>
      {problem && <Notice kind="problem">The exam could not be taken. {problem}</Notice>}
      {result ? (
        <Notice kind={result.passed ? 'good' : 'note'} action={button}>
          {result.summary} {result.weak && <b>It is marked weak.</b>}
          {!result.weak && !result.passed && <b>It is not marked weak, so its scores count in full.</b>}
        </Notice>
      ) : (
        <div className="row">
          <span className="hint grow">A few dozen built-in items show whether this model can judge.</span>
          {button}
        </div>
      )}
    </>
  );
}
