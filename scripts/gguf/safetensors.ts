import { open, stat } from 'node:fs/promises';
import { z } from 'zod';

export interface SourceTensor {
  readonly name: string;
  /** Outermost dimension first. */
  readonly shape: readonly number[];
  readonly byteLength: number;
  /** Little-endian BF16 values. */
  readData(): Promise<Buffer>;
}

const BF16_BYTES = 2;
const LENGTH_PREFIX_BYTES = 8;

const size = z.int().nonnegative();
const tensorEntries = z.record(
  z.string(),
  z.object({ dtype: z.literal('BF16'), shape: z.array(size), data_offsets: z.tuple([size, size]) }),
);

async function readRange(path: string, position: number, length: number): Promise<Buffer> {
  if (position + length > (await stat(path)).size) throw new Error(`${path} ends before byte ${position + length}.`);
  await using file = await open(path);
  return (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
}

/** Lists the tensors of a safetensors file. Throws unless each is BF16 and has the length that its shape needs. */
export async function listTensors(path: string): Promise<SourceTensor[]> {
  const headerLength = Number((await readRange(path, 0, LENGTH_PREFIX_BYTES)).readBigUInt64LE());
  const header = JSON.parse(String(await readRange(path, LENGTH_PREFIX_BYTES, headerLength))) as Record<
    string,
    unknown
  >;
  delete header.__metadata__;
  return Object.entries(tensorEntries.parse(header)).map(([name, { shape, data_offsets: offsets }]) => {
    const byteLength = shape.reduce((product, length) => product * length, BF16_BYTES);
    if (offsets[1] - offsets[0] !== byteLength) throw new Error(`${name} in ${path} must have ${byteLength} bytes.`);
    const position = LENGTH_PREFIX_BYTES + headerLength + offsets[0];
    return { name, shape, byteLength, readData: () => readRange(path, position, byteLength) };
  });
}
