import { BUILT_IN_BACKEND, type Config } from '../config/config.ts';
import { guardConfidentialUse, type Connection } from './connections.ts';
import { BackendUnreachable, ConfidentialRefused, DefaultModelUnavailable } from './errors.ts';
import { clearance } from './privacy.ts';

/** Does `work` on the first backend that may see the text and can be reached. Every request passes through here. */
export async function firstWilling<Result>(
  candidates: readonly Connection[],
  { config, confidential, routeName }: { config: Config; confidential: boolean; routeName: string },
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  const refusals: string[] = [];
  const outages: BackendUnreachable[] = [];
  for (const connection of candidates) {
    const { allowed, why } = clearance(connection.settings, config);
    if (confidential && !allowed) {
      refusals.push(why);
      continue;
    }
    try {
      return await work(confidential ? guardConfidentialUse(connection) : connection);
    } catch (error) {
      if (error instanceof ConfidentialRefused) refusals.push(error.message);
      else if (error instanceof BackendUnreachable) outages.push(error);
      else throw error;
    }
  }
  const causes = [...refusals, ...outages.map(({ message }) => message)].join(' ');
  // A refusal holds up only confidential items: the rest may still have somewhere to go.
  if (refusals.length > 0)
    throw new ConfidentialRefused(
      `No backend can take confidential text. ${causes}${formatFallbackAdvice(candidates, routeName)}`,
    );
  if (outages.every((error) => error instanceof DefaultModelUnavailable)) throw new DefaultModelUnavailable(causes);
  throw new BackendUnreachable(causes);
}

/** The configuration change that gives `routeName` a local backend. Empty if the route already has the built-in one. */
function formatFallbackAdvice(candidates: readonly Connection[], routeName: string): string {
  const names = candidates.map(({ settings }) => settings.name);
  if (names.includes(BUILT_IN_BACKEND)) return '';
  const [backend, ...fallback] = [...names, BUILT_IN_BACKEND].map((name) => JSON.stringify(name));
  return (
    ` To give such text to the built-in model on this machine, set backend = ${backend} and ` +
    `fallback = [${fallback.join(', ')}] under [routes.${routeName}] in winnow.toml, and run again.`
  );
}
