import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { errorCode, WinnowError } from '../../../domain/errors.ts';
import { tryLock } from '../../../platform/file-lock.ts';
import { ConnectionFailed, DownloadInterrupted, requestFile } from './hub-request.ts';

export interface PinnedFile {
  readonly url: string;
  readonly bytes: number;
  readonly sha256: string;
}

interface DownloadOptions {
  readonly signal: AbortSignal;
  readonly onProgress?: (receivedBytes: number) => void;
  /** How long the server may send nothing. */
  readonly stallMs?: number;
  /** The delay before the first retry. Each later one doubles it. */
  readonly retryDelayMs?: number;
}

const STALL_MS = 20_000;
const PROGRESS_MS = 200;
const RETRY_DELAY_MS = 1000;
/** Consecutive retries that add no bytes. */
const MAX_RETRIES = 4;
const MAX_RETRY_AFTER_MS = 60_000;
/** Before any connection has succeeded these are not retried, so that an offline machine fails without delay. */
const OFFLINE_CODES =
  /^(?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|E(?:NET|HOST)UNREACH|UND_ERR_CONNECT_TIMEOUT|no connection)$/u;

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Resumes any earlier attempt. The file gets its name, which is returned, only once its checksum is right. */
export async function download(file: PinnedFile, folder: string, options: DownloadOptions): Promise<string> {
  const path = join(folder, basename(file.url));
  const partial = `${path}.part`;
  const isThere = (): boolean => sizeOf(path) === file.bytes;
  if (isThere()) return path;

  await mkdir(folder, { recursive: true });
  // Progress is read from the disk, so that it also shows while another process does the downloading.
  const reporter = setInterval(() => {
    const size = sizeOf(partial);
    if (size > 0 && size < file.bytes) options.onProgress?.(size);
  }, PROGRESS_MS);
  let unlock: (() => void) | null = null;
  try {
    while (!(unlock = tryLock(`${path}.lock`))) await sleep(PROGRESS_MS, null, { signal: options.signal });
    if (!isThere()) {
      await fetchRest(file, partial, options);
      await verify(file, partial, options.signal);
      await rename(partial, path);
    }
  } finally {
    clearInterval(reporter);
    unlock?.();
  }
  options.onProgress?.(file.bytes);
  return path;
}

/** Gigabytes seldom come over one connection, so each attempt that adds bytes resets the retry count. */
async function fetchRest(file: PinnedFile, partial: string, options: DownloadOptions): Promise<void> {
  const { signal, retryDelayMs = RETRY_DELAY_MS } = options;
  let hasConnected = false;
  for (let startSize = sizeOf(partial); startSize < file.bytes; startSize = sizeOf(partial)) {
    const fetchMore = async (): Promise<void> => {
      try {
        await appendResponse(file, partial, options);
      } catch (error) {
        if (!(error instanceof DownloadInterrupted) || sizeOf(partial) <= startSize) throw error;
        hasConnected = true;
      }
    };
    await pRetry(fetchMore, {
      retries: MAX_RETRIES,
      minTimeout: retryDelayMs,
      signal,
      async shouldRetry({ error }) {
        if (!(error instanceof DownloadInterrupted) || error.retryAfterMs > MAX_RETRY_AFTER_MS) return false;
        hasConnected ||= !(error instanceof ConnectionFailed && OFFLINE_CODES.test(error.reason));
        if (hasConnected) await sleep(error.retryAfterMs, null, { signal });
        return hasConnected;
      },
    });
  }
}

async function appendResponse(file: PinnedFile, partial: string, options: DownloadOptions): Promise<void> {
  const { signal, stallMs = STALL_MS } = options;
  const start = sizeOf(partial);
  const request = { range: start > 0 ? `bytes=${start}-` : undefined, signal, idleTimeoutMs: stallMs };
  try {
    await requestFile(file.url, request, async ({ host, isPartial, chunks }) => {
      let size = isPartial ? start : 0;
      await using output = await open(partial, size > 0 ? 'a' : 'w');
      for await (const chunk of chunks) {
        await output.appendFile(chunk);
        size += chunk.length;
        if (size > file.bytes) break;
      }
      await output.sync();
      if (size < file.bytes) throw new ConnectionFailed(host, 'it ended early');
    });
  } catch (error) {
    if (errorCode(error) === 'ENOSPC') throw new WinnowError(`The disk is full: make room in ${dirname(partial)}.`);
    throw error;
  }
}

async function verify(file: PinnedFile, partial: string, signal: AbortSignal): Promise<void> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(partial, { signal, highWaterMark: 1 << 20 })) hash.update(chunk);
  if (hash.digest('hex') === file.sha256) return;
  await rm(partial);
  throw new WinnowError('What arrived did not match its checksum, and was deleted.');
}
