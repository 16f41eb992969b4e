import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface SeenChat {
  /** The text in the last turn's first fence. */
  item: string;
  /** What follows the last turn's fences. */
  question: string;
  messages: { role: string; content: string }[];
  body: Record<string, unknown>;
}

/** An object is sent as JSON, a string as it is, and a number as that HTTP status. */
export type Script = (chat: SeenChat) => unknown;

export interface ScriptedServer {
  url: string;
  chats: SeenChat[];
  embedded: string[];
  close(): Promise<void>;
}

export function answer(verdict: string, confidence = 0.9, reason = `Scripted ${verdict}.`): object {
  return { reason, verdict, confidence };
}

/** A Yes or No with token probabilities, as a real server answers one rule's question. */
export class ScoredAnswer {
  readonly content: string;
  readonly logprobs: object;

  constructor(logOdds: number) {
    const yes = { token: 'Yes', logprob: -Math.log1p(Math.exp(-logOdds)) };
    const no = { token: 'No', logprob: -Math.log1p(Math.exp(logOdds)) };
    const chosen = { ...(logOdds >= 0 ? yes : no), top_logprobs: [yes, no] };
    this.content = `{"answer": "${chosen.token}"}`;
    this.logprobs = { content: [{ token: '{"answer": "', logprob: 0 }, chosen, { token: '"}', logprob: 0 }] };
  }
}

function bagOfWords(words: string): number[] {
  const vector = Array.from({ length: 64 }, () => 0.01);
  for (const word of words.toLowerCase().match(/\p{L}+/gu) ?? []) {
    const slot = Buffer.from(word).reduce((hash, byte) => (hash * 31 + byte) % 64, 0);
    vector[slot] = (vector[slot] ?? 0) + 1;
  }
  return vector;
}

/** A loopback server for the `openai` backend. It shows what is sent and refused, and nothing about real models. */
export async function scriptedServer(script: Script = () => answer('accept')): Promise<ScriptedServer> {
  const chats: SeenChat[] = [];
  const embedded: string[] = [];

  async function reply(path: string, sent: string): Promise<number | object> {
    if (path.endsWith('/models')) return { data: [{ id: 'scripted' }] };
    if (path.endsWith('/embeddings')) {
      const { input } = JSON.parse(sent) as { input: string[] };
      embedded.push(...input);
      return { data: input.map((words, index) => ({ index, embedding: bagOfWords(words) })) };
    }
    if (!path.endsWith('/chat/completions')) return 404;
    const body = JSON.parse(sent) as Pick<SeenChat, 'messages'>;
    const item = /<<<DATA [^\n]*\n([^]*?)\n<<<END/u.exec(body.messages.at(-1)?.content ?? '')?.[1] ?? '';
    const question = body.messages.at(-1)?.content.split('>>>').at(-1)?.trim() ?? '';
    const chat = { item, question, messages: body.messages, body };
    chats.push(chat);
    const scripted = await script(chat);
    if (typeof scripted === 'number') return scripted;
    const plain = { content: typeof scripted === 'string' ? scripted : JSON.stringify(scripted), logprobs: null };
    const { content, logprobs } = scripted instanceof ScoredAnswer ? scripted : plain;
    return {
      choices: [{ finish_reason: 'stop', message: { role: 'assistant', content }, logprobs }],
      usage: { prompt_tokens: 100, completion_tokens: 10 },
    };
  }

  const server = createServer((request, response) => {
    void text(request)
      .then((sent) => reply(request.url ?? '', sent))
      .then((result) => {
        const [status, body] = typeof result === 'number' ? [result, {}] : [200, result];
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
      })
      .catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    chats,
    embedded,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** The TOML for a backend on a scripted server. */
export function backendToml(name: string, { url }: { url: string }, more = 'locality = "local"'): string {
  return `[plugins.llm_backend.${name}]\nplugin = "openai"\nurl = "${url}"\nmodel = "scripted"\n${more}\n`;
}

/** A whole configuration in which one scripted server is both the model and the embedder. */
export function scriptedToml(server: { url: string }, more?: string): string {
  return `${backendToml('desk', server, more)}[routes.triage]\nbackend = "desk"\n[routes.embedder]\nbackend = "desk"\n`;
}
