import { useCallback, type ReactNode } from 'react';
import type { Exposure, OneItem } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { useLive } from '../state/hooks.ts';
import { counted, moment } from '../ui/format.ts';
import { Fold } from '../ui/layout.tsx';

const PURPOSES: Record<string, string> = {
  triage: 'For a verdict',
  embedder: 'To order the pile',
  'injection-analyst': 'For a second look at a finding',
  'security-architect': 'To propose a signature',
  explanation: 'For an explanation',
  summary: 'For a summary',
};

const PLACES: Record<string, string> = { local: 'on this machine', lan: 'on your network' };

function placeOf({ url, locality }: Exposure): string {
  return url ? `${url}, ${PLACES[locality] ?? 'which may pass text on'}` : 'inside Winnow';
}

function summaryOf(exposures: Exposure[]): string {
  if (exposures.length === 0) return 'Sent to no backend';
  const backends = counted(new Set(exposures.map(({ backend }) => backend)).size, 'backend');
  return `Sent to ${backends}${exposures.every(({ locality }) => locality === 'local') ? ', on this machine' : ''}`;
}

export function WhereItWent({ item }: { item: OneItem }): ReactNode {
  const exposures = useLive(useCallback(() => api.whereItWent(item), [item]));
  if (!exposures) return null;
  return (
    <Fold title={summaryOf(exposures)}>
      {exposures.length > 0 && (
        <ul className="facts" aria-label="Where the text went">
          {exposures.map((exposure, index) => (
            <li key={index} className="row wrap">
              <div className="grow">
                {PURPOSES[exposure.analyzer] ?? exposure.analyzer}
                <span className="hint">
                  <strong>{exposure.backend}</strong> · {placeOf(exposure)}
                </span>
              </div>
              <span className="faint small figure">{moment(exposure.at)}</span>
            </li>
          ))}
        </ul>
      )}
      <p className="hint">
        Every request that held any of this item counts, answered or not. An answer from the cache sends nothing.
      </p>
    </Fold>
  );
}
