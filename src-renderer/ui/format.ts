import { counted } from '../../src-main/domain/wording.ts';

export { counted };

export function number(value: number): string {
  return value.toLocaleString('en');
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Never rounds to 0% or 100%, which would read as certainty. */
export function formatProbability(probability: number): string {
  if (probability < 0.01) return '<1%';
  return probability > 0.99 ? '>99%' : percent(probability);
}

export function bytes(size: number): string {
  if (size < 1e6) return `${Math.ceil(size / 1e3)} kB`;
  return size >= 1e9 ? `${(size / 1e9).toFixed(1)} GB` : `${Math.round(size / 1e6)} MB`;
}

export function duration(seconds: number): string {
  if (seconds < 60) return 'under a minute';
  const minutes = Math.round(seconds / 60);
  return `about ${minutes < 90 ? counted(minutes, 'minute') : counted(Math.round(minutes / 60), 'hour')}`;
}

export function day(time: number): string {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

export function moment(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** A date with no time is kept as midnight UTC, which west of Greenwich would read as the day before. */
function isBareDay(time: number): boolean {
  return new Date(time).toISOString().endsWith('T00:00:00.000Z');
}

export function recordDate(time: number): string {
  if (!isBareDay(time)) return moment(time);
  return new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
}

/** For a row: the time today, the day this year, and otherwise the month. */
export function shortDate(time: number): string {
  const [date, now] = [new Date(time), new Date()];
  const timeZone = isBareDay(time) ? 'UTC' : undefined;
  if (!timeZone && date.toDateString() === now.toDateString())
    return date.toLocaleTimeString(undefined, { timeStyle: 'short' });
  const thisYear = (timeZone ? date.getUTCFullYear() : date.getFullYear()) === now.getFullYear();
  return date.toLocaleDateString(undefined, { timeZone, month: 'short', [thisYear ? 'day' : 'year']: 'numeric' });
}
