import ipaddr from 'ipaddr.js';
import type { BackendSettings, Config } from '../config/config.ts';
import type { Destination } from '../domain/usage.ts';

export interface Clearance {
  readonly allowed: boolean;
  /** A sentence for the owner. Where the answer is no, it says what would change that. */
  readonly why: string;
}

/** Whether a backend may see confidential text. `serverRefusal` is the `confidentialRefusal` of its open model. */
export function clearance(
  settings: BackendSettings,
  config: Pick<Config, 'lanAllowlist'>,
  serverRefusal?: string,
): Clearance {
  const byLocality = checkLocality(settings, config);
  return byLocality.allowed && serverRefusal !== undefined ? { allowed: false, why: serverRefusal } : byLocality;
}

/** The one place that holds the locality table. */
function checkLocality({ name, locality }: BackendSettings, config: Pick<Config, 'lanAllowlist'>): Clearance {
  if (locality === 'local') return { allowed: true, why: `"${name}" runs on this machine.` };
  if (locality === 'lan') {
    return config.lanAllowlist.includes(name)
      ? { allowed: true, why: `"${name}" is on your network, and named in lan_allowlist.` }
      : {
          allowed: false,
          why: `"${name}" is on your network, but not named in lan_allowlist. Add it if you trust it.`,
        };
  }
  if (locality === 'hosted') return { allowed: false, why: `"${name}" is hosted: it passes text on to someone else.` };
  const stated = locality === undefined ? 'no locality' : `the unknown locality "${locality}"`;
  return { allowed: false, why: `"${name}" has ${stated}, so it counts as hosted. Set it to local, lan or hosted.` };
}

export function hasUnknownLocality({ locality }: BackendSettings): boolean {
  return locality !== undefined && !['local', 'lan', 'hosted'].includes(locality);
}

export type Reach = 'loopback' | 'private';

const RANGES: Record<Reach, readonly string[]> = {
  loopback: ['loopback'],
  private: ['loopback', 'private', 'carrierGradeNat', 'uniqueLocal'],
};

export function reachOf({ locality }: BackendSettings): Reach {
  return locality === 'local' ? 'loopback' : 'private';
}

/** Link-local addresses, where cloud metadata services live, are outside both reaches. */
export function isWithin(reach: Reach, address: string): boolean {
  return ipaddr.isValid(address) && RANGES[reach].includes(ipaddr.process(address).range());
}

export function destinationOf(analyzer: string, { name, url = '', locality = 'hosted' }: BackendSettings): Destination {
  return { analyzer, backend: name, url, locality };
}
