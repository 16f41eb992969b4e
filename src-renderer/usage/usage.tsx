import { Eraser } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { DailyUsage } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { useLive } from '../state/hooks.ts';
import { perform, say } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Choice } from '../ui/fields.tsx';
import { counted, number } from '../ui/format.ts';
import { Fold, Page } from '../ui/layout.tsx';
import { dayBefore, MEASURES, totalOf, type Measure } from './totals.ts';
import './usage.css';

const UsageChart = lazy(() => import('./usage-chart.tsx'));

const HEADLINES: Record<string, readonly Measure[]> = {
  Calls: ['calls'],
  Tokens: ['tokensIn', 'tokensOut'],
  'Saved by the cache': ['cacheHits'],
  'Bad answers': ['badAnswers'],
};
const PERIODS = [
  ['7', 'Last 7 days'],
  ['30', 'Last 30 days'],
  [null, 'All time'],
] as const;
const SPLITS = [
  ['analyzer', 'Analyzer'],
  ['backend', 'Backend'],
] as const;
const KEY_NAMES = { day: 'Day', analyzer: 'Analyzer', backend: 'Backend' };

function Table({ usage, byDay = false }: { usage: readonly DailyUsage[]; byDay?: boolean }): ReactNode {
  const keys = (['day', 'analyzer', 'backend'] as const).slice(byDay ? 0 : 1);
  const groups = Map.groupBy(usage, (row) => JSON.stringify(keys.map((key) => row[key])));
  return (
    <div className={byDay ? 'usage-table by-day' : 'usage-table'}>
      <table className="ledger figure" aria-label={byDay ? 'By day' : 'Totals'}>
        <thead>
          <tr>
            {[...keys.map((key) => KEY_NAMES[key]), ...MEASURES.map(([, name]) => name)].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...groups].map(([group, rows]) => (
            <tr key={group}>
              {keys.map((key) => (
                <td key={key}>{rows[0]?.[key]}</td>
              ))}
              {MEASURES.map(([measure]) => (
                <td key={measure}>{number(totalOf(rows, measure))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Ledger({ all }: { all: readonly DailyUsage[] }): ReactNode {
  const [period, setPeriod] = useState<string | null>(null);
  const [measure, setMeasure] = useState<Measure>('calls');
  const [split, setSplit] = useState<'analyzer' | 'backend'>('analyzer');
  const weekAgo = dayBefore(6);
  const first = period ? dayBefore(Number(period) - 1) : (all.find(({ day }) => day < weekAgo)?.day ?? weekAgo);
  const usage = all.filter(({ day }) => day >= first);
  return (
    <>
      <dl className="totals">
        {Object.entries(HEADLINES).map(([name, measures]) => (
          <div key={name} className="card">
            <dt className="faint small">{name}</dt>
            <dd>{number(measures.reduce((sum, part) => sum + totalOf(usage, part), 0))}</dd>
          </div>
        ))}
      </dl>
      <div className="usage-choices">
        <Choice label="Period" value={period} onChange={setPeriod} options={PERIODS} />
        <Choice label="Chart" value={measure} onChange={setMeasure} options={MEASURES} />
        <Choice label="Split by" value={split} onChange={setSplit} options={SPLITS} />
      </div>
      {usage.length === 0 ? (
        <p className="faint">No model was asked in this period. Choose a longer one.</p>
      ) : (
        <>
          <div className="usage-chart">
            <Suspense fallback={<p className="faint">Drawing the chart. The table below has the same figures.</p>}>
              <UsageChart usage={usage} first={first} measure={measure} split={split} />
            </Suspense>
          </div>
          <Table usage={usage} />
          <Fold title="By day">
            <Table usage={usage.toReversed()} byDay />
          </Fold>
        </>
      )}
    </>
  );
}

function Cache(): ReactNode {
  const analyzers = useLive(api.cachingAnalyzers) ?? [];
  const [analyzer, setAnalyzer] = useState<string | null>(null);

  async function clear(): Promise<void> {
    say(`Cleared ${counted(await api.clearCache({ analyzer: analyzer ?? undefined }), 'cached answer')}.`);
  }

  return (
    <div className="card row wrap cache">
      <div className="grow">
        <h3>Answer cache</h3>
        <span className="hint">
          It saves asking twice, and is as sensitive as the items. Clearing it keeps every verdict.
        </span>
      </div>
      <Choice
        label="Answers of"
        value={analyzer}
        onChange={setAnalyzer}
        options={[[null, 'Every analyzer'], ...analyzers.map((name) => [name, name] as const)]}
      />
      <Button icon={Eraser} onPress={() => perform(clear())}>
        Clear the cache
      </Button>
    </div>
  );
}

export function Usage(): ReactNode {
  const usage = useLive(api.dailyUsage);
  return (
    <Page
      title="Usage"
      lead="Every call to a model, from this window and the command line. The ledger holds counts, never an item’s text."
    >
      {usage?.length ? (
        <Ledger all={usage} />
      ) : (
        <p className="faint">
          {usage
            ? 'No model has been asked yet. Import a pile or use Try, and the calls appear here.'
            : 'Reading the ledger.'}
        </p>
      )}
      <Cache />
    </Page>
  );
}
