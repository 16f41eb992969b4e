import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GGMLQuantizationType, gguf } from '@huggingface/gguf';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { convertCheckpoint } from './convert-checkpoint.ts';
import { listTensors } from './safetensors.ts';

const CONFIG = {
  model_type: 'llama',
  vocab_size: 4,
  hidden_size: 8,
  intermediate_size: 8,
  num_hidden_layers: 1,
  num_attention_heads: 2,
  num_key_value_heads: 1,
  max_position_embeddings: 64,
  rms_norm_eps: 0.5,
  rope_theta: 100,
  bos_token_id: 2,
  eos_token_id: 2,
};
const TOKENIZER = {
  model: { vocab: { b: 1, a: 0 }, merges: [['a', 'b'], 'b a'] },
  added_tokens: [
    { id: 2, content: '<end>', special: true },
    { id: 3, content: '<think>', special: false },
  ],
};

function encodeSafetensors(tensors, dtype = 'BF16') {
  let offset = 0;
  const entries = tensors.map(([name, shape, values]) => [
    name,
    { dtype, shape, data_offsets: [offset, (offset += values.length * 2)] },
  ]);
  const header = Buffer.from(JSON.stringify({ __metadata__: { format: 'pt' }, ...Object.fromEntries(entries) }));
  const data = Uint16Array.from(tensors.flatMap(([, , values]) => values));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    Buffer.from(data.buffer),
  ]);
}

async function convertShard(shard) {
  const directory = scratchFolder({
    'config.json': JSON.stringify(CONFIG),
    'tokenizer.json': JSON.stringify(TOKENIZER),
    'tokenizer_config.json': '{}',
    'chat_template.jinja': '{{ messages }}',
    'model.safetensors': shard,
  });
  const path = join(directory, 'model.gguf');
  await convertCheckpoint({ name: 'tiny', directory, preTokenizer: 'smollm' }, path);
  return { ...(await gguf(path, { allowLocalFile: true })), bytes: new Uint8Array(readFileSync(path)).buffer };
}

test('writes the tokenizer, F32 norms, and query and key rows in RoPE order', async () => {
  const indexes = [0, 1, 2, 3, 4, 5, 6, 7];
  const { metadata, tensorInfos, tensorDataOffset, bytes } = await convertShard(
    encodeSafetensors([
      ['model.norm.weight', [2], [0x3f_80, 0xc0_20]],
      ['model.layers.0.self_attn.q_proj.weight', [8, 1], indexes],
      ['model.layers.0.self_attn.k_proj.weight', [4, 2], indexes],
      ['model.layers.0.self_attn.v_proj.weight', [4, 2], indexes],
    ]),
  );
  expect(metadata).toMatchObject({
    'llama.rope.dimension_count': 4,
    'tokenizer.chat_template': '{{ messages }}',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': ['a', 'b', '<end>', '<think>'],
    'tokenizer.ggml.token_type': [1, 1, 3, 4],
    'tokenizer.ggml.merges': ['a b', 'b a'],
  });
  const tensors = tensorInfos.map(({ name, shape, dtype, offset }) => {
    const ArrayType = dtype === GGMLQuantizationType.F32 ? Float32Array : Uint16Array;
    const length = Number(shape.reduce((product, size) => product * size));
    return [name, shape.map(Number), [...new ArrayType(bytes, Number(tensorDataOffset + offset), length)]];
  });
  expect(tensors).toEqual([
    ['output_norm.weight', [2], [1, -2.5]],
    ['blk.0.attn_q.weight', [1, 8], [0, 2, 1, 3, 4, 6, 5, 7]],
    ['blk.0.attn_k.weight', [2, 4], [0, 1, 4, 5, 2, 3, 6, 7]],
    ['blk.0.attn_v.weight', [2, 4], indexes],
  ]);
});

test.each([
  ['has no GGUF name', encodeSafetensors([['model.layers.0.mlp.up_proj.bias', [1], [0]]])],
  ['BF16', encodeSafetensors([['model.norm.weight', [1], [0]]], 'F16')],
  ['must have 4 bytes', encodeSafetensors([['model.norm.weight', [2], [0]]])],
  ['ends before byte', encodeSafetensors([['model.norm.weight', [1], [0]]]).subarray(0, -1)],
])('refuses a shard with the error "%s"', async (message, shard) => {
  await expect(convertShard(shard)).rejects.toThrow(message);
});

test('reads back any tensors from a safetensors file', async () => {
  const property = fc.asyncProperty(fc.array(fc.uint16Array(), { maxLength: 5 }), async (arrays) => {
    const shard = encodeSafetensors(arrays.map((values, index) => [`té${index}`, [values.length], [...values]]));
    const tensors = await listTensors(join(scratchFolder({ shard }), 'shard'));
    const actual = await Promise.all(tensors.map((tensor) => tensor.readData()));
    expect(actual).toEqual(arrays.map(({ buffer }) => Buffer.from(buffer)));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
