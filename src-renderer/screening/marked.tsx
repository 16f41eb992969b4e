import type { ReactNode } from 'react';
import type { Segment } from '../../src-preload/contract.ts';
import { Found } from '../desk/found.tsx';

interface MarkedProps {
  segments: readonly Segment[];
  /** Off by default, since the highlight would bias a blind audit. */
  showsEvidence?: boolean;
}

export function Marked({ segments, showsEvidence }: MarkedProps): ReactNode {
  return segments.map(({ text, flagged, isEvidence, start }, index) => {
    const content = <Found key={index} text={text} />;
    if (flagged)
      return (
        <mark key={index} data-start={start}>
          {content}
        </mark>
      );
    return isEvidence && showsEvidence ? (
      <span key={index} className="evidence" title="The passage closest to the deciding rule">
        {content}
      </span>
    ) : (
      content
    );
  });
}
