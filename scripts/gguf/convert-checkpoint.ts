import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GGMLQuantizationType, GGUFValueType } from '@huggingface/gguf';
import { z } from 'zod';
import { listTensors, type SourceTensor } from './safetensors.ts';
import { writeGguf, type GgufTensor, type MetadataEntry } from './write-gguf.ts';

const configSchema = z.object({
  model_type: z.enum(['llama', 'smollm3']),
  vocab_size: z.int(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  max_position_embeddings: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});
type ModelConfig = z.infer<typeof configSchema>;

const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  model: z.object({
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(' '))])),
  }),
});

export interface Checkpoint {
  readonly name: string;
  /** Holds config.json, the tokenizer's files and the safetensors shards. */
  readonly directory: string;
  /** llama.cpp's name for the tokenizer's splitting rules. */
  readonly preTokenizer: string;
}

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4 };

/** GGUF's name for each module, by the last segment of its name in the checkpoint. */
const MODULE_NAMES: Readonly<Record<string, string>> = {
  embed_tokens: 'token_embd',
  input_layernorm: 'attn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  post_attention_layernorm: 'ffn_norm',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
  norm: 'output_norm',
};

const { ARRAY, BOOL, FLOAT32, INT32, STRING, UINT32 } = GGUFValueType;

function readJson<Value>(directory: string, name: string, schema: z.ZodType<Value>): Value {
  return schema.parse(JSON.parse(readFileSync(join(directory, name), 'utf8')));
}

function buildModelMetadata(name: string, config: ModelConfig): Record<string, MetadataEntry> {
  const prefix = config.model_type;
  return {
    'general.architecture': { type: STRING, value: prefix },
    'general.name': { type: STRING, value: name },
    [`${prefix}.vocab_size`]: { type: UINT32, value: config.vocab_size },
    [`${prefix}.context_length`]: { type: UINT32, value: config.max_position_embeddings },
    [`${prefix}.embedding_length`]: { type: UINT32, value: config.hidden_size },
    [`${prefix}.feed_forward_length`]: { type: UINT32, value: config.intermediate_size },
    [`${prefix}.block_count`]: { type: UINT32, value: config.num_hidden_layers },
    [`${prefix}.attention.head_count`]: { type: UINT32, value: config.num_attention_heads },
    [`${prefix}.attention.head_count_kv`]: { type: UINT32, value: config.num_key_value_heads },
    [`${prefix}.attention.layer_norm_rms_epsilon`]: { type: FLOAT32, value: config.rms_norm_eps },
    [`${prefix}.rope.dimension_count`]: { type: UINT32, value: config.hidden_size / config.num_attention_heads },
    [`${prefix}.rope.freq_base`]: { type: FLOAT32, value: config.rope_theta },
  };
}

function buildTokenizerMetadata(
  { directory, preTokenizer }: Checkpoint,
  config: ModelConfig,
): Record<string, MetadataEntry> {
  const tokenizer = readJson(directory, 'tokenizer.json', tokenizerSchema);
  const tokensById = new Map([
    ...Object.entries(tokenizer.model.vocab).map(([text, id]) => [id, { text, type: TOKEN_TYPES.normal }] as const),
    ...tokenizer.added_tokens.map(
      ({ id, content, special }) =>
        [id, { text: content, type: special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined }] as const,
    ),
  ]);
  const tokens = Array.from({ length: config.vocab_size }, (_, id) => {
    const token = tokensById.get(id);
    if (!token) throw new Error(`tokenizer.json has no token with id ${id}.`);
    return token;
  });
  const chatTemplate =
    readJson(directory, 'tokenizer_config.json', z.object({ chat_template: z.string().nullish() })).chat_template ??
    readFileSync(join(directory, 'chat_template.jinja'), 'utf8');
  return {
    'tokenizer.chat_template': { type: STRING, value: chatTemplate },
    'tokenizer.ggml.model': { type: STRING, value: 'gpt2' },
    'tokenizer.ggml.pre': { type: STRING, value: preTokenizer },
    'tokenizer.ggml.add_bos_token': { type: BOOL, value: false },
    'tokenizer.ggml.bos_token_id': { type: UINT32, value: config.bos_token_id },
    'tokenizer.ggml.eos_token_id': { type: UINT32, value: config.eos_token_id },
    'tokenizer.ggml.tokens': { type: ARRAY, subType: STRING, value: tokens.map(({ text }) => text) },
    'tokenizer.ggml.token_type': { type: ARRAY, subType: INT32, value: tokens.map(({ type }) => type) },
    'tokenizer.ggml.merges': { type: ARRAY, subType: STRING, value: tokenizer.model.merges },
  };
}

/** A BF16 value is the upper two bytes of the equal F32 value. */
function widenToFloat32(data: Buffer): Buffer {
  const widened = Buffer.alloc(data.length * 2);
  for (let offset = 0; offset < data.length; offset += 2) data.copy(widened, offset * 2 + 2, offset, offset + 2);
  return widened;
}

/** Transformers pairs row i of a head with row i + headSize / 2 for RoPE. llama.cpp expects each pair adjacent. */
function permuteRopeRows(data: Buffer, rowCount: number, headSize: number): Buffer {
  const rowBytes = data.length / rowCount;
  const getRow = (index: number): Buffer => data.subarray(index * rowBytes, (index + 1) * rowBytes);
  const rows: Buffer[] = [];
  for (let headStart = 0; headStart < rowCount; headStart += headSize) {
    for (let index = headStart; index < headStart + headSize / 2; index += 1) {
      rows.push(getRow(index), getRow(index + headSize / 2));
    }
  }
  return Buffer.concat(rows);
}

function convertTensor(source: SourceTensor, headSize: number): GgufTensor {
  const [, layer, module = ''] = /^model\.(?:layers\.(\d+)\.)?(?:\w+\.)?(\w+)\.weight$/u.exec(source.name) ?? [];
  const moduleName = MODULE_NAMES[module];
  if (!moduleName) throw new Error(`The tensor ${source.name} has no GGUF name.`);
  const name = `${layer === undefined ? '' : `blk.${layer}.`}${moduleName}.weight`;
  const tensor = { ...source, name, type: GGMLQuantizationType.BF16 };
  const [rowCount = 0, columnCount] = source.shape;
  if (columnCount === undefined) {
    // llama.cpp requires normalization weights in F32.
    const readData = async (): Promise<Buffer> => widenToFloat32(await source.readData());
    return { ...tensor, type: GGMLQuantizationType.F32, byteLength: source.byteLength * 2, readData };
  }
  if (module !== 'q_proj' && module !== 'k_proj') return tensor;
  return { ...tensor, readData: async () => permuteRopeRows(await source.readData(), rowCount, headSize) };
}

/** Writes a Llama-style BF16 checkpoint with tied embeddings and a byte-level BPE tokenizer as an unquantized GGUF file. */
export async function convertCheckpoint(checkpoint: Checkpoint, outputPath: string): Promise<void> {
  const { name, directory } = checkpoint;
  const config = readJson(directory, 'config.json', configSchema);
  const shardNames = globSync('*.safetensors', { cwd: directory }).sort();
  const shards = await Promise.all(shardNames.map((shardName) => listTensors(join(directory, shardName))));
  await writeGguf(
    outputPath,
    { ...buildModelMetadata(name, config), ...buildTokenizerMetadata(checkpoint, config) },
    shards.flat().map((tensor) => convertTensor(tensor, config.hidden_size / config.num_attention_heads)),
  );
}
