import { diffWords } from 'diff';
import { useMemo, type ReactNode } from 'react';

/** Beyond this, two texts have little in common and comparing them would hold up typing. */
const MOST_EDITS = 1000;

interface WordDiffProps {
  from: string;
  to: string;
  /** How many unchanged characters are kept on each side of a change. */
  maxContextLength?: number;
}

export function WordDiff({ from, to, maxContextLength = Infinity }: WordDiffProps): ReactNode {
  const changes = useMemo(
    () =>
      diffWords(from, to, { maxEditLength: MOST_EDITS }) ?? [
        { value: from, removed: true, added: false },
        { value: to, removed: false, added: true },
      ],
    [from, to],
  );
  function elideContext(text: string, index: number): string {
    if (text.length <= 2 * maxContextLength) return text;
    const head = index === 0 ? '' : text.slice(0, maxContextLength).replace(/\s\S*$/u, ' ');
    const tail = index === changes.length - 1 ? '' : text.slice(-maxContextLength).replace(/^\S*\s/u, ' ');
    return `${head}…${tail}`.toWellFormed();
  }
  return (
    <p className="word-diff" dir="auto">
      {changes.map(({ value, added, removed }, index) => {
        const Change = added ? 'ins' : removed ? 'del' : 'span';
        return (
          <Change key={index} data-tone={added ? 'accept' : 'reject'}>
            {added || removed ? value : elideContext(value, index)}
          </Change>
        );
      })}
    </p>
  );
}
