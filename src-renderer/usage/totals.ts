import type { DailyUsage, UsageRow } from '../../src-preload/contract.ts';

export type Measure = Exclude<keyof UsageRow, 'analyzer' | 'backend'>;

export const MEASURES: readonly (readonly [Measure, string])[] = [
  ['calls', 'Calls'],
  ['tokensIn', 'Tokens in'],
  ['tokensOut', 'Tokens out'],
  ['badAnswers', 'Bad answers'],
  ['escalations', 'Escalations'],
  ['cacheHits', 'Cache hits'],
];

export function totalOf(usage: readonly UsageRow[], count: Measure): number {
  return usage.reduce((sum, row) => sum + row[count], 0);
}

/** The ledger's name for a local day: 2026-04-03. */
export function dayBefore(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days)).toISOString().slice(0, 10);
}

export function dayName(day: string): string {
  return new Date(day).toLocaleDateString(undefined, { day: 'numeric', month: 'short', timeZone: 'UTC' });
}

/** Every day from `first` to today, so that a day without calls shows as a gap. */
export function daysFrom(first: string, usage: readonly DailyUsage[]): { day: string; rows: DailyUsage[] }[] {
  const byDay = Map.groupBy(usage, ({ day }) => day);
  const days: string[] = [];
  while (dayBefore(days.length) >= first) days.push(dayBefore(days.length));
  return days.toReversed().map((day) => ({ day, rows: byDay.get(day) ?? [] }));
}
