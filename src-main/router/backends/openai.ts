import { hash } from 'node:crypto';
import { z } from 'zod';
import type { ChatRequest, EmbeddingModel, LanguageModel, ModelFacts } from '../backend.ts';
import { answerFields } from './answer-fields.ts';
import { certaintyOf, TOP_LOGPROBS } from './certainty.ts';
import { getLmLinkRefusal, lmStudioModels } from './lm-studio.ts';
import { DEFAULT_CONTEXT_TOKENS } from './model-facts.ts';
import { AccessRefused, RequestRefused, serverPlugin, type ModelServer } from './model-server.ts';
import { findListed, modelList, refuseCloud } from './ollama-cloud.ts';
import { replyText } from './reply-text.ts';
import { embedOpenings } from './server-embeddings.ts';
import { createThinkingFallback, isEmptyMessage, REASONING_TOKENS, type ServerReply } from './thinking.ts';

export const openai = serverPlugin({
  whenDown: 'Start it, or correct the url.',
  whenMissing: (model) =>
    `Load ${model} there (to embed, llama-server needs --embeddings), or correct the backend's model or url.`,
  openLanguageModel,
  openEmbedder,
});

const servedModels = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      root: z.unknown().optional(), // vLLM: the weights behind an alias
      meta: z.unknown().optional(), // llama-server: their size and shape
      max_model_len: z.number().nullish(), // vLLM
    }),
  ),
});

const llamaServerProps = z.object({
  role: z.string().optional(),
  default_generation_settings: z.object({ n_ctx: z.number().optional() }).optional(),
  model_path: z.string().optional(),
  chat_template: z.string().optional(),
});

const choice = z.object({
  message: z.object({
    content: z.string().nullish(),
    reasoning_content: z.string().nullish(),
    reasoning: z.string().nullish().catch(null), // Its newer name on vLLM
  }),
  finish_reason: z.string().nullish(),
  logprobs: z.object({ content: z.unknown().optional() }).nullish(),
});

const completion = z.object({
  choices: z.tuple([choice], choice),
  usage: z.object({ prompt_tokens: z.number().optional(), completion_tokens: z.number().optional() }).nullish(),
});

const embeddings = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()) })),
});

const NO_THINKING = { chat_template_kwargs: { enable_thinking: false } };
/** vLLM and LM Studio read the top-level field, and llama-server passes the other to the chat template. */
const LOW_REASONING = { reasoning_effort: 'low', chat_template_kwargs: { reasoning_effort: 'low' } };
const LOGPROBS = { logprobs: true, top_logprobs: TOP_LOGPROBS };
/** What is asked for beyond the answer, most first. A server that refuses one set is tried with the next. */
const EXTRAS = [{ ...NO_THINKING, ...LOGPROBS }, NO_THINKING, {}];
const THINKING_EXTRAS = [{ ...LOW_REASONING, ...LOGPROBS }, LOW_REASONING, { reasoning_effort: 'low' }, {}];

/** It ignores `enable_thinking`, and reasons at length unless `reasoning_effort` is low. */
const GPT_OSS = /gpt[-_]?oss/iu;

const TOKEN_IN_TEMPLATE = /<[^\s<>'"]{1,40}>|\[\/?[A-Z_]{3,20}\]/gu;

const rootOf = (server: ModelServer): string => server.url.replace(/\/v1(?:\/chat\/completions)?$/u, '');

/** Each kind of server tells about its model somewhere else, and some tell nothing. */
async function describe(server: ModelServer, signal: AbortSignal): Promise<ModelFacts & { mustThink: boolean }> {
  const { model, settings } = server;
  const root = rootOf(server);
  const replies: unknown[] = [];
  const ask = async <Shape>(path: string, shape: z.ZodType<Shape>): Promise<Shape | undefined> => {
    const reply = await server.readIfOffered(z.unknown(), server.json(root + path, signal));
    replies.push(reply);
    return shape.safeParse(reply).data;
  };
  // A gateway's key may open nothing outside /v1.
  const askAside = <Shape>(path: string, shape: z.ZodType<Shape>): Promise<Shape | undefined> =>
    ask(path, shape).catch((error: unknown) => (error instanceof AccessRefused ? undefined : Promise.reject(error)));

  // Ollama speaks this protocol too, and forwards the same models to its cloud.
  refuseCloud(model);
  let props = await askAside('/props', llamaServerProps);
  // With several models, llama-server describes one only by name. That loads it, which changes its entry in the list.
  if (props?.role === 'router') props = await askAside(`/props?model=${encodeURIComponent(model)}`, llamaServerProps);
  const listed = (await ask('/v1/models', servedModels))?.data ?? [];
  const [studio, ollamaModels] = await Promise.all([
    askAside('/api/v0/models', lmStudioModels),
    askAside('/api/tags', modelList),
  ]);
  const inOllama = findListed(ollamaModels, model);
  refuseCloud(model, inOllama);

  // llama-server answers with its one model whatever name is asked for.
  const entry = listed.find(({ id }) => id === model) ?? (listed.length === 1 ? listed[0] : undefined);
  const inLmStudio = studio?.data.find(({ id }) => id === model);
  const servedTokens =
    props?.default_generation_settings?.n_ctx || entry?.max_model_len || inLmStudio?.loaded_context_length;
  const traits = [
    root,
    model,
    entry,
    props?.model_path,
    props?.chat_template,
    inOllama?.digest ?? inLmStudio?.quantization,
  ];
  const modelNames = [model, entry?.id, entry?.root, props?.model_path, inLmStudio?.arch, inOllama?.details?.family];
  return {
    identity: hash('sha256', JSON.stringify(traits)),
    contextTokens: Math.min(
      settings.contextTokens ?? (servedTokens || DEFAULT_CONTEXT_TOKENS),
      servedTokens || Infinity,
    ),
    controlTokens: [...new Set(props?.chat_template?.match(TOKEN_IN_TEMPLATE))],
    confidentialRefusal: getLmLinkRefusal(settings, replies),
    mustThink: GPT_OSS.test(JSON.stringify(modelNames)),
  };
}

async function openLanguageModel(server: ModelServer, opening: AbortSignal): Promise<LanguageModel> {
  const url = `${rootOf(server)}/v1/chat/completions`;
  const { mustThink, ...facts } = await describe(server, opening);
  const withThinkingFallback = createThinkingFallback(mustThink);
  const acceptedIndexes = new Map<readonly object[], number>();

  async function complete(
    body: object,
    request: ChatRequest,
    extras: readonly object[],
    index = acceptedIndexes.get(extras) ?? 0,
  ): Promise<z.infer<typeof completion>> {
    const { signal, onRetry } = request;
    try {
      const reply = await server.read(completion, server.json(url, signal, { ...body, ...extras[index] }, onRetry));
      acceptedIndexes.set(extras, index);
      return reply;
    } catch (error) {
      if (!(error instanceof RequestRefused) || index + 1 === extras.length) throw error;
      onRetry?.();
      return complete(body, request, extras, index + 1);
    }
  }

  async function sendChat(request: ChatRequest, allowThinking: boolean): Promise<ServerReply> {
    const { messages, schema, maxOutputTokens } = request;
    // Strict mode refuses a schema with optional properties.
    const strict = answerFields(schema).every(({ isRequired }) => isRequired);
    const body = {
      model: server.model,
      messages,
      response_format: { type: 'json_schema', json_schema: { name: 'answer', strict, schema } },
      max_tokens: maxOutputTokens + (allowThinking ? REASONING_TOKENS : 0),
      temperature: 0,
      stream: false,
    };
    const { choices, usage } = await complete(body, request, allowThinking ? THINKING_EXTRAS : EXTRAS);
    const [{ message, finish_reason: ending, logprobs }] = choices;
    const reasoning = message.reasoning_content ?? message.reasoning;
    const text = (ending ?? 'stop') === 'stop' ? replyText(message.content, reasoning) : null;
    return {
      text,
      tokensIn: usage?.prompt_tokens ?? 0,
      tokensOut: usage?.completion_tokens ?? 0,
      certainty: text === null ? undefined : certaintyOf(logprobs?.content, text, schema),
      isEmpty: isEmptyMessage(message.content, reasoning),
    };
  }

  return {
    ...facts,
    chat: (request) => withThinkingFallback((allowThinking) => sendChat(request, allowThinking), request.onRetry),
  };
}

async function openEmbedder(server: ModelServer, opening: AbortSignal): Promise<EmbeddingModel> {
  const url = `${rootOf(server)}/v1/embeddings`;
  const { identity, confidentialRefusal } = await describe(server, opening);
  return {
    identity,
    confidentialRefusal,
    embed: (texts, signal) =>
      embedOpenings(texts, async (input) => {
        const { data } = await server.read(embeddings, server.json(url, signal, { model: server.model, input }));
        return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
      }),
  };
}
