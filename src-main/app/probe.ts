import type { BackendSettings } from '../config/config.ts';
import { WinnowError } from '../domain/errors.ts';
import { recordOf } from '../domain/record.ts';
import type { Destination } from '../domain/usage.ts';
import { AIBackendError } from '../router/interface.ts';
import type { BackendState } from '../router/router.ts';
import { triage } from '../triage/triage.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { routerForOne } from './exam.ts';
import type { Winnow } from './winnow.ts';

const PATIENCE_MINUTES = 3;
const BRIEF = { criteria: 'Accept invoices. Reject adverts.', prompt: null, guard: null };
const TEXT = new UntrustedText('Invoice 12, for timber, is due on Friday.');

async function patiently<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const signal = AbortSignal.timeout(PATIENCE_MINUTES * 60_000);
  try {
    return await work(signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new WinnowError(`It gave no answer in ${PATIENCE_MINUTES} minutes. Restart it, or choose a smaller model.`);
  }
}

/** Asks a backend about a text of Winnow's own, and returns its state. Any valid answer will do. */
export async function probeModel(winnow: Winnow, backend: BackendSettings): Promise<BackendState> {
  const router = routerForOne(winnow, backend);
  try {
    await patiently((signal) => triage(router.score, BRIEF, recordOf(TEXT, 'test.txt'), { signal }));
    return router.getState(backend.name);
  } catch (error) {
    if (!(error instanceof AIBackendError)) throw error;
    throw new WinnowError(
      `${error.message} Winnow needs a server that keeps to a JSON schema: update it, or choose another model.`,
    );
  } finally {
    router.close();
  }
}

/** Has the embedder embed a text of Winnow's own, and returns the backend that did. */
export function probeEmbedder({ router }: Winnow): Promise<Destination> {
  return patiently(async (signal) => {
    const embedder = await router.embedder({ confidential: false, signal });
    await embedder.embed([TEXT]);
    return embedder.destination;
  });
}
