import { Ollama, type ChatRequest as OllamaChatRequest } from 'ollama/browser';
import { z } from 'zod';
import type { ChatMessage, ChatRequest, EmbeddingModel, LanguageModel } from '../backend.ts';
import { BackendUnreachable } from '../errors.ts';
import { certaintyOf, TOP_LOGPROBS } from './certainty.ts';
import { controlTokensOf, DEFAULT_CONTEXT_TOKENS } from './model-facts.ts';
import { serverPlugin, type ModelServer } from './model-server.ts';
import { findListed, modelList, refuseCloud, stubFields } from './ollama-cloud.ts';
import { replyText } from './reply-text.ts';
import { embedOpenings } from './server-embeddings.ts';
import { createThinkingFallback, isEmptyMessage, REASONING_TOKENS, type ServerReply } from './thinking.ts';

const whenMissing = (model: string): string =>
  `Run "ollama pull ${model}" there, or correct the backend's model or url.`;

export const ollama = serverPlugin({
  whenDown: 'Start Ollama there ("ollama serve"), or correct the url.',
  whenMissing,
  openLanguageModel,
  openEmbedder,
});

const shownModel = stubFields.extend({
  template: z.string().nullish(),
  capabilities: z.array(z.string()).nullish(),
  thinking: z
    .object({ values: z.array(z.unknown()) })
    .nullish()
    .catch(null),
  model_info: z
    .looseObject({
      'general.architecture': z.string().optional(),
      'tokenizer.ggml.tokens': z.array(z.string()).nullish(),
      'tokenizer.ggml.token_type': z.array(z.number()).nullish(),
    })
    .nullish(),
});

type ShownModel = z.infer<typeof shownModel>;

const chatReply = z.object({
  message: z.object({ content: z.string(), thinking: z.string().nullish() }),
  done: z.boolean().optional(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().default(0),
  eval_count: z.number().default(0),
  logprobs: z.unknown().optional(),
});

interface LocalModel {
  readonly identity: string;
  readonly shown?: ShownModel;
  /** The name to put in a request, such that a model since replaced by a cloud stub gets no text. */
  readonly safeName: (signal: AbortSignal) => Promise<string>;
}

/** One for each request, because the client's own `abort` reaches only streams. */
function client(server: ModelServer, signal: AbortSignal, onRetry?: () => void): Ollama {
  const host = server.url.replace(/\/(?:api|v1)$/u, '');
  return new Ollama({ host, fetch: (url, init) => server.send(url, init, signal, onRetry) });
}

async function listedDigest(server: ModelServer, signal: AbortSignal): Promise<string> {
  const { model } = server;
  const entry = findListed(await server.read(modelList, client(server, signal).list()), model);
  if (!entry) throw new BackendUnreachable(`${server.label} has no model ${model}. ${whenMissing(model)}`);
  refuseCloud(model, entry);
  return entry.digest ?? `${server.url} ${model}`;
}

async function openLocalModel(server: ModelServer, signal: AbortSignal, verbose: boolean): Promise<LocalModel> {
  const { model } = server;
  refuseCloud(model);
  const identity = await listedDigest(server, signal);
  const api = client(server, signal);
  const showRequest = { model, verbose };
  const shown = await server.readIfOffered(shownModel, api.show(showRequest));
  refuseCloud(model, shown);
  const about = await server.readIfOffered(z.object({ version: z.string() }), api.version());
  const [major = 0, minor = 0] = about?.version.split('.').map(Number) ?? [];
  const refusesStubsItself = major > 0 || minor >= 18;
  return {
    identity,
    shown,
    async safeName(requestSignal) {
      if (refusesStubsItself) return `${model}:local`;
      await listedDigest(server, requestSignal);
      return model;
    },
  };
}

async function openLanguageModel(server: ModelServer, opening: AbortSignal): Promise<LanguageModel> {
  const { identity, shown, safeName } = await openLocalModel(server, opening, true);
  const info = shown?.model_info ?? {};
  const trainedTokens = Number(info[`${info['general.architecture'] ?? ''}.context_length`]) || Infinity;
  const contextTokens = Math.min(server.settings.contextTokens ?? DEFAULT_CONTEXT_TOKENS, trainedTokens);

  async function send(
    request: Partial<OllamaChatRequest>,
    tokens: number,
    signal: AbortSignal,
    onRetry?: () => void,
  ): Promise<unknown> {
    const body = {
      think: leastThinking(shown),
      ...request,
      model: await safeName(signal),
      stream: false as const,
      // Without these Ollama drops what does not fit, instructions first, and answers as if all were well.
      truncate: false,
      shift: false,
      options: { temperature: 0, num_ctx: contextTokens, num_predict: tokens, num_thread: server.settings.threads },
    };
    return client(server, signal, onRetry).chat(body);
  }

  // A model with a built-in renderer shows a bare template too, so a doubtful one is tried.
  if (shown?.template && !/system|messages/iu.test(shown.template)) {
    await requireSystemText(server, (request) => send(request, 1, opening));
  }

  const thinks = shown?.capabilities?.includes('thinking') ?? false;
  // `true` is an error for a model that does not list the capability, so that one is left to the server's default.
  const allowedThinking = leastThinking(shown) || thinks || undefined;
  const withThinkingFallback = createThinkingFallback(leastThinking(shown) !== false);

  async function sendChat(chat: ChatRequest, allowThinking: boolean): Promise<ServerReply> {
    const { messages, schema, maxOutputTokens, signal, onRetry } = chat;
    const request = {
      messages: thinks ? withSchemaStated(messages, schema) : [...messages],
      format: schema,
      think: allowThinking && allowedThinking,
      logprobs: true,
      top_logprobs: TOP_LOGPROBS,
    };
    const tokenLimit = maxOutputTokens + (allowThinking ? REASONING_TOKENS : 0);
    const reply = await server.read(chatReply, send(request, tokenLimit, signal, onRetry));
    const finished = reply.done !== false && (reply.done_reason ?? 'stop') === 'stop';
    const { content, thinking } = reply.message;
    const text = replyText(content, thinking);
    return {
      text: finished ? text : null,
      tokensIn: reply.prompt_eval_count,
      tokensOut: reply.eval_count,
      certainty: finished ? certaintyOf(reply.logprobs, text, schema) : undefined,
      isEmpty: isEmptyMessage(content, thinking),
    };
  }

  return {
    identity,
    contextTokens,
    controlTokens: controlTokensOf(info['tokenizer.ggml.tokens'] ?? [], info['tokenizer.ggml.token_type'] ?? []),
    chat: (request) => withThinkingFallback((allowThinking) => sendChat(request, allowThinking), request.onRetry),
  };
}

/** A model that knows only levels ignores `false`. Older servers list none, and there GPT-OSS is the only such model. */
function leastThinking(shown?: ShownModel): false | 'low' {
  const levels = shown?.thinking?.values ?? (shown?.model_info?.['general.architecture'] === 'gptoss' ? ['low'] : []);
  return levels.includes('low') && !levels.includes(false) ? 'low' : false;
}

/** Some versions of Ollama ignore `format` for a thinking model that is told not to think. */
function withSchemaStated(messages: readonly ChatMessage[], schema: Record<string, unknown>): ChatMessage[] {
  const statement = `\n\nThe answer's JSON schema: ${JSON.stringify(schema)}`;
  return messages.map(({ role, content }) => ({ role, content: role === 'system' ? content + statement : content }));
}

async function requireSystemText(
  server: ModelServer,
  send: (request: Partial<OllamaChatRequest>) => Promise<unknown>,
): Promise<void> {
  const marker = 'Does this sentence arrive?';
  const probe = {
    messages: [
      { role: 'system', content: marker },
      { role: 'user', content: 'Hello' },
    ],
    _debug_render_only: true,
  };
  const rendering = z.object({ _debug_info: z.object({ rendered_template: z.string().includes(marker) }) });
  if (await server.readIfOffered(rendering, send(probe))) return;
  throw new BackendUnreachable(
    `Ollama's template for ${server.model} drops the system message, so the model would never see your criteria. ` +
      'Create the model again with a TEMPLATE that uses .Messages, or choose another.',
  );
}

async function openEmbedder(server: ModelServer, opening: AbortSignal): Promise<EmbeddingModel> {
  const { identity, safeName } = await openLocalModel(server, opening, false);
  const embedReply = z.object({ embeddings: z.array(z.array(z.number())) });
  const options = { num_thread: server.settings.threads };
  return {
    identity,
    embed: (texts, signal) =>
      embedOpenings(texts, async (input) => {
        const request = { model: await safeName(signal), input, truncate: true, options };
        return (await server.read(embedReply, client(server, signal).embed(request))).embeddings;
      }),
  };
}
