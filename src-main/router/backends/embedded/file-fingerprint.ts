import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';

/** Covers a GGUF file's metadata, with its vocabulary and chat template. */
const HEADER_BYTES = 16 * 1024 * 1024;
const SAMPLE_COUNT = 128;
const SAMPLE_BYTES = 4096;

const fingerprintsByPath = new Map<string, { readonly statKey: string; readonly fingerprint: string }>();

function hashSamples(path: string, size: number): string {
  const hash = createHash('sha256').update(`${size}\n`);
  const descriptor = openSync(path, 'r');
  const hashRange = (position: number, length: number): void => {
    const buffer = Buffer.allocUnsafe(length);
    hash.update(buffer.subarray(0, readSync(descriptor, buffer, 0, length, position)));
  };
  try {
    hashRange(0, Math.min(size, HEADER_BYTES));
    for (let index = 1; size > HEADER_BYTES && index <= SAMPLE_COUNT; index += 1) {
      hashRange(HEADER_BYTES + Math.floor(((size - HEADER_BYTES) * index) / SAMPLE_COUNT) - SAMPLE_BYTES, SAMPLE_BYTES);
    }
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}

/**
 * Hashes a model file's size, its header and evenly spaced samples of the rest, since hashing gigabytes would take
 * seconds at every start. A copy, a rename or a new modification time keeps it. Null where `path` is no readable file.
 */
export function getFileFingerprint(path: string): string | null {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return null;
    const statKey = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    const cached = fingerprintsByPath.get(path);
    const fingerprint = cached?.statKey === statKey ? cached.fingerprint : hashSamples(path, stats.size);
    fingerprintsByPath.set(path, { statKey, fingerprint });
    return fingerprint;
  } catch {
    return null;
  }
}
