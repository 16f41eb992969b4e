import { isDeepStrictEqual } from 'node:util';
import { checkConfig, readConfigFile, writeConfigFile } from '../config/config-file.ts';
import { backendsOn, type BackendSettings, type Config } from '../config/config.ts';
import type { ConfigFile } from '../config/schema.ts';
import { clearance } from '../router/privacy.ts';
import type { BackendState } from '../router/router.ts';
import { configFrom } from './configuration.ts';
import type { Winnow } from './winnow.ts';

export type { BackendState };

/** The file as it stands, for editing. Throws `UsageError` where it cannot be parsed. */
export function readSettings({ configFile }: Winnow): ConfigFile {
  return readConfigFile(configFile);
}

function resolved({ configFile }: Winnow, wanted: ConfigFile): Config {
  return configFrom(checkConfig(wanted, configFile), configFile);
}

/** Null while the configuration is broken, which lets nothing go anywhere. */
function inForce(winnow: Winnow): Config | null {
  try {
    return winnow.router.config;
  } catch {
    return null;
  }
}

/** The servers that may see confidential text, and whether a route would send it to them. */
function clearedServers(config: Config): (BackendSettings & { routed: boolean })[] {
  const routed = new Set([...config.routes.values()].flatMap(backendsOn));
  return [...config.backends.values()]
    .filter((backend) => backend.url && clearance(backend, config).allowed)
    .map((backend) => ({ ...backend, routed: routed.has(backend.name) }));
}

/** The ways in which saving `wanted` would let confidential text go further. The owner must confirm these first. */
export function widenings(winnow: Winnow, wanted: ConfigFile): string[] {
  const current = inForce(winnow);
  const before = current ? clearedServers(current) : [];
  return clearedServers(resolved(winnow, wanted))
    .filter(
      (next) =>
        !before.some(
          ({ url, model, locality, routed, lmLinkDisabled }) =>
            url === next.url &&
            model === next.model &&
            locality === next.locality &&
            (routed || !next.routed) &&
            (lmLinkDisabled || !next.lmLinkDisabled),
        ),
    )
    .map(({ name, model = '', url = '' }) => `"${name}" (${model} at ${url}) may be sent confidential items.`);
}

/** Writes the file, keeping its comments, and puts it in force. An invalid one throws `UsageError` and changes nothing. */
export function saveSettings(winnow: Winnow, wanted: ConfigFile): void {
  resolved(winnow, wanted);
  writeConfigFile(winnow.configFile, wanted);
  winnow.loadConfig();
  winnow.events.emit('work', null);
}

/** Tests a backend as `wanted` describes it, saved or not. No item text is sent. */
export async function testBackend(
  winnow: Winnow,
  wanted: ConfigFile,
  name: string,
  signal: AbortSignal,
): Promise<BackendState> {
  const config = resolved(winnow, wanted);
  if (isDeepStrictEqual(config, inForce(winnow))) return winnow.router.test(name, signal);
  const router = winnow.routerFor(config);
  try {
    return await router.test(name, signal);
  } finally {
    router.close();
  }
}
