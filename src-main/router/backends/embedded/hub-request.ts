import type { EnvHttpProxyAgent, Response } from 'undici';
import { errorCode, WinnowError } from '../../../domain/errors.ts';
import { parseRetryAfterMs } from '../back-off.ts';

export const HUB = 'https://huggingface.co';

/** The server answered, and will not serve the file. */
export class DownloadRefused extends WinnowError {}

/** The same request may succeed later, no sooner than `retryAfterMs`. */
export class DownloadInterrupted extends WinnowError {
  readonly retryAfterMs: number;

  constructor(message: string, retryAfterMs = 0) {
    super(message);
    this.retryAfterMs = retryAfterMs;
  }
}

export class ConnectionFailed extends DownloadInterrupted {
  readonly reason: string;

  constructor(host: string, reason = 'no connection') {
    super(`The connection to ${host} failed (${reason}). Check the network, and any proxy.`);
    this.reason = reason;
  }
}

/** Moves a hub URL to the mirror in HF_ENDPOINT, which the hub's own clients also read. */
function resolveMirrorUrl(url: string): URL {
  if (!url.startsWith(`${HUB}/`)) return new URL(url);
  const endpoint = process.env.HF_ENDPOINT?.trim().replace(/\/+$/u, '') || HUB;
  if (!/^https?:$/u.test(URL.parse(endpoint)?.protocol ?? '')) {
    throw new WinnowError(`HF_ENDPOINT must look like ${HUB}.`);
  }
  return new URL(endpoint + url.slice(HUB.length));
}

function requireFileBody({ ok, status, headers, body }: Response, host: string): AsyncIterable<Uint8Array> {
  const retryAfterMs = parseRetryAfterMs(headers.get('retry-after'));
  if (status === 429) {
    throw new DownloadInterrupted(`${host} has had too many requests (HTTP 429). Wait five minutes.`, retryAfterMs);
  }
  if (status === 408 || status >= 500) {
    throw new DownloadInterrupted(`${host} is unavailable (HTTP ${status}).`, retryAfterMs);
  }
  if (!ok || !body) throw new DownloadRefused(`${host} refused it (HTTP ${status}).`);
  // A filter's notice or a login page would otherwise replace what has arrived so far.
  if (headers.get('content-type')?.startsWith('text/html')) {
    throw new DownloadRefused(`A web page came in place of the file from ${host}. Check the network, and any proxy.`);
  }
  return body;
}

interface FileRequest {
  /** The value of the Range header. */
  readonly range?: string;
  readonly signal: AbortSignal;
  /** How long the server may send nothing. */
  readonly idleTimeoutMs: number;
}

export interface FileResponse {
  readonly host: string;
  /** False where the server ignored `range`. */
  readonly isPartial: boolean;
  readonly chunks: AsyncIterable<Uint8Array>;
}

/** Requests a file through the environment's mirror and proxy. The connection closes when `consume` settles. */
export async function requestFile<Result>(
  fileUrl: string,
  { range, signal, idleTimeoutMs }: FileRequest,
  consume: (response: FileResponse) => Promise<Result>,
): Promise<Result> {
  const url = resolveMirrorUrl(fileUrl);
  const undici = await import('undici');
  let dispatcher: EnvHttpProxyAgent;
  try {
    // No item text goes this way, so unlike a backend it may use the proxy that the environment names.
    dispatcher = new undici.EnvHttpProxyAgent();
  } catch {
    throw new WinnowError('HTTPS_PROXY and HTTP_PROXY must look like http://proxy.example:8080.');
  }
  const controller = new AbortController();
  const idleTimer = setTimeout(
    () => controller.abort(new DownloadInterrupted(`The download from ${url.host} stalled.`)),
    idleTimeoutMs,
  );
  async function* refreshIdleTimer(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of body) {
      idleTimer.refresh();
      yield chunk;
    }
  }
  try {
    const response = await undici.fetch(url, {
      dispatcher,
      headers: range ? { range } : {},
      signal: AbortSignal.any([signal, controller.signal]),
    });
    const chunks = refreshIdleTimer(requireFileBody(response, url.host));
    return await consume({ host: url.host, isPartial: response.status === 206, chunks });
  } catch (error) {
    throw error instanceof TypeError ? new ConnectionFailed(url.host, errorCode(error)) : error;
  } finally {
    clearTimeout(idleTimer);
    controller.abort();
    await dispatcher.destroy();
  }
}
