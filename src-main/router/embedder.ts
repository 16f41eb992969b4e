import type { Config } from '../config/config.ts';
import type { Ledger } from '../domain/usage.ts';
import { breakControlTokens } from '../untrusted/control-tokens.ts';
import type { UntrustedText } from '../untrusted/untrusted-text.ts';
import { sendable } from './compose.ts';
import type { Connection } from './connections.ts';
import { BackendUnreachable } from './errors.ts';
import { firstWilling } from './first-willing.ts';
import type { Embedder } from './interface.ts';
import { destinationOf } from './privacy.ts';
import { LostTwice } from './second-tries.ts';
import { estimateTokens } from './token-estimate.ts';

/** More than a small embedder reads. */
const OPENING_CHARACTERS = 2000;

function asSent(text: UntrustedText): string {
  return breakControlTokens(
    text
      .splitAt(2 * OPENING_CHARACTERS)[0]
      .map(sendable)
      .splitAt(OPENING_CHARACTERS)[0]
      .dangerouslyReveal(),
    [],
  );
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(vector.reduce((total, value) => total + value * value, 0)) || 1;
  return vector.map((value) => value / length);
}

/** Settles on one backend for a whole pile, since vectors from two models cannot be compared. */
export function openEmbedder(
  { config, ledger }: { config: Config; ledger: Ledger },
  candidates: readonly Connection[],
  { confidential, signal }: { confidential: boolean; signal: AbortSignal },
): Promise<Embedder> {
  return firstWilling(candidates, { config, confidential, routeName: 'embedder' }, async (connection) => {
    const identity = await connection.embedding.use(signal, async (model) => model.identity);
    const embed = (texts: readonly UntrustedText[]): Promise<Float32Array[]> =>
      firstWilling(
        [connection],
        { config, confidential: texts.some((text) => text.confidential), routeName: 'embedder' },
        ({ embedding }) =>
          embedding.use(signal, async (model) => {
            const sent = texts.map(asSent);
            const vectors = await connection.secondTries.embed(model, sent, signal).catch((error: unknown) => {
              // A dataset cannot be embedded in part, so the learner goes without this embedder.
              if (!(error instanceof LostTwice)) throw error;
              throw new BackendUnreachable(
                `"${connection.settings.name}" cannot embed one of the items. ${error.message}`,
              );
            });
            ledger.record('embedder', connection.settings.name, { calls: 1, tokensIn: estimateTokens(sent.join('')) });
            if (vectors.length !== texts.length || model.identity !== identity) {
              throw new BackendUnreachable(`"${connection.settings.name}" did not embed as asked. Check its model.`);
            }
            return vectors.map(unit);
          }),
      );
    return { identity, embed, destination: destinationOf('embedder', connection.settings) };
  });
}
