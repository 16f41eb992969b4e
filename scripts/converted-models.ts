import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { download } from '../src-main/router/backends/embedded/download.ts';
import { HUB } from '../src-main/router/backends/embedded/hub-request.ts';
import { convertCheckpoint } from './gguf/convert-checkpoint.ts';
import { say, step } from './processes.ts';
import { program } from './programs.ts';
import { CACHE, makeOnce, remove } from './runtime-cache.ts';

interface ModelSource {
  readonly outputName: string;
  readonly quantization: string;
  readonly preTokenizer: string;
  readonly repository: string;
  readonly revision: string;
  readonly files: readonly (readonly [name: string, bytes: number, sha256: string])[];
}

const MODEL_SOURCES = {
  'SmolLM3-3B': {
    outputName: 'smollm3-3B-q4_0.gguf',
    quantization: 'q4_0',
    preTokenizer: 'llama-bpe',
    repository: 'HuggingFaceTB/SmolLM3-3B',
    revision: 'fcdab600285a1a9288ed2b08a38e2499bb9cca79',
    files: [
      ['config.json', 1915, 'c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1'],
      ['chat_template.jinja', 5572, 'a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39'],
      ['tokenizer_config.json', 50_387, '59a64b39f05ee0acf7479bbccf99a44d9e481c1a4a494eb03838ae3c35eb29be'],
      ['tokenizer.json', 17_208_819, '7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005'],
      [
        'model-00001-of-00002.safetensors',
        4_966_315_264,
        'e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd',
      ],
      [
        'model-00002-of-00002.safetensors',
        1_183_919_744,
        '6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43',
      ],
    ],
  },
  'SmolLM2-135M': {
    outputName: 'smollm2-135M.gguf',
    quantization: 'q8_0',
    preTokenizer: 'smollm',
    repository: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    files: [
      ['config.json', 861, '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a'],
      ['tokenizer_config.json', 3764, '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df'],
      ['tokenizer.json', 2_104_556, '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c'],
      ['model.safetensors', 269_060_552, '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c'],
    ],
  },
} as const satisfies Record<string, ModelSource>;

export type ConvertibleModel = keyof typeof MODEL_SOURCES;

export function getConvertedModelPath(name: ConvertibleModel): string {
  return join(CACHE, MODEL_SOURCES[name].outputName);
}

/** Returns the path of a cached GGUF file, converted on first use from safetensors, which hubs serve more widely. */
export function convertModel(name: ConvertibleModel): Promise<string> {
  const { quantization, preTokenizer, repository, revision, files }: ModelSource = MODEL_SOURCES[name];
  const outputPath = getConvertedModelPath(name);
  return makeOnce(outputPath, async () => {
    const quantizer = await program('llama-quantize');
    const gigabytes = (files.reduce((total, [, bytes]) => total + bytes, 0) / 1e9).toFixed(1);
    say(`Downloading ${name} (${gigabytes} GB) and converting it to ${outputPath}. This happens once...`);
    // Kept after a failure, so that the next run resumes the downloads.
    const directory = `${outputPath}.work`;
    const { signal } = new AbortController();
    for (const [fileName, bytes, sha256] of files) {
      await download({ url: `${HUB}/${repository}/resolve/${revision}/${fileName}`, bytes, sha256 }, directory, {
        signal,
      });
    }
    const unquantizedPath = join(directory, 'bf16.gguf');
    const quantizedPath = join(directory, `${quantization}.gguf`);
    try {
      say(`Converting ${name}...`);
      await convertCheckpoint({ name, directory, preTokenizer }, unquantizedPath);
      await step(quantizer, [unquantizedPath, quantizedPath, quantization]);
      renameSync(quantizedPath, outputPath);
    } finally {
      remove(unquantizedPath);
      remove(quantizedPath);
    }
    remove(directory);
  });
}
