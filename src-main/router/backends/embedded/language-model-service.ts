import { getLlama, InsufficientMemoryError, NoBinaryFoundError, readGgufFileInfo } from 'node-llama-cpp';
import type { LlamaModel, Token } from 'node-llama-cpp';
import pLimit from 'p-limit';
import { WinnowError } from '../../../domain/errors.ts';
import type { ChatReply, ChatRequest, ModelFacts } from '../../backend.ts';
import { answerFields } from '../answer-fields.ts';
import { controlTokensOf, DEFAULT_CONTEXT_TOKENS } from '../model-facts.ts';
import { fixedText, mostChosen, writeAnswer, type Decoder } from './answer-writer.ts';
import { ChatTemplate } from './chat-template.ts';
import { watchFreeCores } from './free-cores.ts';
import type { LoadOptions, ModelService } from './model-process.ts';
import { begin, openSequence, type Next, type Sequence } from './sequence.ts';

export type LoadedFacts = Omit<ModelFacts, 'identity'>;

/** `load` reads only the file's header, which is all that an answer from the cache needs. */
export interface LanguageModelService extends ModelService<LoadedFacts> {
  loadWeights(): Promise<void>;
  chat(request: Omit<ChatRequest, 'signal'>, job: number): Promise<ChatReply | 'overflow'>;
}

interface Runtime {
  readonly model: LlamaModel;
  readonly template: ChatTemplate<Token>;
  readonly sequence: Sequence;
}

/** The runtime never fills the last place. */
const SPARE_TOKENS = 1;

export function createService(open: typeof openSequence = openSequence): LanguageModelService {
  let options: LoadOptions;
  let facts: LoadedFacts;
  let loading: Promise<Runtime> | undefined;
  const runtime = (): Promise<Runtime> => (loading ??= loadRuntime(options, facts, open).catch(explain));
  const inFlight = new Map<number, AbortController>();
  const inTurn = pLimit(1);
  return {
    async load(given) {
      options = given;
      return (facts = await readFacts(given));
    },
    async loadWeights() {
      await runtime();
    },
    cancel: (job) => inFlight.get(job)?.abort(),
    async chat({ messages, schema, maxOutputTokens }, job) {
      const stop = new AbortController();
      inFlight.set(job, stop);
      try {
        const { model, template, sequence } = await runtime();
        const fields = answerFields(schema).filter(({ isRequired }) => isRequired);
        const prompt = template.prompt(messages);
        const fixed = template.plain(fixedText(fields), 'continuation').length;
        const room = prompt.length + fixed + Math.min(maxOutputTokens, mostChosen(fields)) + SPARE_TOKENS;
        // The runtime would make room by silently dropping tokens.
        if (room > facts.contextTokens) return 'overflow';
        const answer = await inTurn(async () => {
          const next = await begin(sequence, prompt, stop.signal);
          return writeAnswer(decoderOf(model, template, next), fields, maxOutputTokens);
        });
        return { ...answer, tokensIn: prompt.length };
      } finally {
        inFlight.delete(job);
      }
    },
  };
}

async function readFacts({ path, contextTokens = DEFAULT_CONTEXT_TOKENS }: LoadOptions): Promise<LoadedFacts> {
  const file = await readGgufFileInfo(path, { sourceType: 'filesystem', readTensorInfo: false, logWarnings: false });
  const { tokens, token_type: types } = file.metadata.tokenizer.ggml;
  return {
    contextTokens: Math.min(contextTokens, file.architectureMetadata.context_length ?? Infinity),
    controlTokens: controlTokensOf(tokens, types),
  };
}

async function loadRuntime(
  { path, threads }: LoadOptions,
  { contextTokens, controlTokens }: LoadedFacts,
  open: typeof openSequence,
): Promise<Runtime> {
  const freeCores = watchFreeCores();
  const llama = await getLlama({ gpu: 'auto', build: 'never', skipDownload: true, progressLogs: false });
  const mostThreads = threads ?? llama.cpuMathCores;
  llama.maxThreads = mostThreads;
  const model = await llama.loadModel({
    modelPath: path,
    gpuLayers: { fitContext: { contextSize: contextTokens } },
    // A sliding-window cache forgets the prefix unless it is kept whole.
    defaultContextSwaFullCache: true,
  });
  const template = templateOf(model, controlTokens);
  const sequence = await open(model, contextTokens);
  const onFreeCores: Sequence = {
    ...sequence,
    read(...input) {
      llama.maxThreads = threads ?? Math.min(mostThreads, freeCores());
      return sequence.read(...input);
    },
  };
  return { model, template, sequence: onFreeCores };
}

function explain(error: unknown): never {
  if (error instanceof InsufficientMemoryError) throw new WinnowError('There is not enough free memory.');
  if (error instanceof NoBinaryFoundError) {
    throw new WinnowError('The built-in runtime does not run on this system: use an Ollama or llama-server backend.');
  }
  throw error;
}

function templateOf(model: LlamaModel, controlTokens: readonly string[]): ChatTemplate<Token> {
  const source = model.fileInfo.metadata.tokenizer.chat_template;
  if (!source) throw new WinnowError('It has no chat template.');
  const template = new ChatTemplate({
    template: source,
    controlTokens,
    bos: model.tokens.bosString ?? '',
    eos: model.tokens.eosString ?? '',
    needsBos: model.tokens.shouldPrependBosToken,
    tokenize: (text, as) =>
      model.tokenize(text, as === 'control', as === 'continuation' ? 'trimLeadingSpace' : undefined),
  });
  // A template that cannot work should stop the model from loading, not fail every item.
  template.prompt([
    { role: 'system', content: '' },
    { role: 'user', content: '' },
  ]);
  return template;
}

function decoderOf(model: LlamaModel, template: ChatTemplate<Token>, next: Next): Decoder<Token> {
  const before = template.plain('"', 'continuation');
  return {
    tokenize: (text) => template.plain(text, 'continuation'),
    detokenize: (tokens) => model.detokenize(tokens, false, before),
    isControl: (token) => model.isEogToken(token) || model.getTokenAttributes(token).control,
    next,
  };
}
