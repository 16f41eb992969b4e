import { open } from 'node:fs/promises';
import { buildGgufHeader, GGUFValueType, type GGMLQuantizationType, type GGUFTypedMetadata } from '@huggingface/gguf';

export interface MetadataEntry {
  readonly type: GGUFValueType;
  readonly subType?: GGUFValueType;
  readonly value: unknown;
}

export interface GgufTensor {
  readonly name: string;
  /** Outermost dimension first. GGUF stores the reverse. */
  readonly shape: readonly number[];
  readonly type: GGMLQuantizationType;
  readonly byteLength: number;
  readData(): Promise<Uint8Array>;
}

const ALIGNMENT = 32;

const getPaddingLength = (byteLength: number): number => (ALIGNMENT - (byteLength % ALIGNMENT)) % ALIGNMENT;

/** The library serializes metadata, but takes the tensor table as bytes. */
function encodeTensorTable(tensors: readonly GgufTensor[]): Blob {
  let dataOffset = 0;
  const rows = tensors.flatMap(({ name, shape, type, byteLength }) => {
    const row = [
      BigUint64Array.of(BigInt(Buffer.byteLength(name))),
      name,
      Uint32Array.of(shape.length),
      BigUint64Array.from(shape.toReversed(), BigInt),
      Uint32Array.of(type),
      BigUint64Array.of(BigInt(dataOffset)),
    ];
    dataOffset += byteLength + getPaddingLength(byteLength);
    return row;
  });
  return new Blob(rows);
}

/** Writes a GGUF version 3 file, with one tensor in memory at a time. */
export async function writeGguf(
  path: string,
  metadata: Readonly<Record<string, MetadataEntry>>,
  tensors: readonly GgufTensor[],
): Promise<void> {
  const table = encodeTensorTable(tensors);
  const typedMetadata = {
    version: { type: GGUFValueType.UINT32, value: 3 },
    tensor_count: { type: GGUFValueType.UINT64, value: BigInt(tensors.length) },
    ...metadata,
  } as GGUFTypedMetadata;
  const header = await buildGgufHeader(table, typedMetadata, {
    littleEndian: true,
    tensorInfoByteRange: [0, table.size],
    alignment: ALIGNMENT,
  });
  await using output = await open(path, 'w');
  await output.appendFile(await header.bytes());
  for (const tensor of tensors) {
    await output.appendFile(await tensor.readData());
    await output.appendFile(new Uint8Array(getPaddingLength(tensor.byteLength)));
  }
}
