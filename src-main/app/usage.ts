import { UsageError } from '../domain/errors.ts';
import type { UsageRow } from '../domain/usage.ts';
import { LOST_REQUESTS } from '../router/second-tries.ts';
import { ANALYZERS } from './analyzers.ts';
import type { Winnow } from './winnow.ts';

export function usage({ lasting }: Winnow): UsageRow[] {
  return lasting.ledger.totals();
}

export function dailyUsage({ lasting }: Winnow): (UsageRow & { day: string })[] {
  return lasting.ledger.daily();
}

/** Returns how many answers were removed. */
export function clearCache({ lasting }: Winnow, analyzer?: string): number {
  const names = [...ANALYZERS.map(({ name }) => name), LOST_REQUESTS];
  if (analyzer !== undefined && !names.includes(analyzer)) {
    throw new UsageError(`There is no analyzer named "${analyzer}". There are: ${names.join(', ')}.`);
  }
  return lasting.cache.clear(analyzer);
}
