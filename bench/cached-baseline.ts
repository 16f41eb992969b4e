import { getLlama, JinjaTemplateChatWrapper, LlamaChatSession, type GbnfJsonObjectSchema } from 'node-llama-cpp';
import { UntrustedText } from '../src-main/untrusted/untrusted-text.ts';
import { buildRecipePrompt, RECIPE_SCHEMA } from './plain-recipe.ts';
import type { Task } from './tasks.ts';

/**
 * Runs the plain recipe on the built-in backend's own runtime, with its prefix cached, over the first `count` items.
 * One further item goes first, untimed, to evaluate the prefix.
 */
export async function timeCachedBaseline(
  modelPath: string,
  task: Task,
  count: number,
): Promise<{ secondsPerItem: number; generatedTokensPerItem: number; correctShare: number }> {
  const llama = await getLlama({ build: 'never', skipDownload: true });
  llama.maxThreads = Number(process.env.WINNOW_THREADS) || llama.cpuMathCores;
  await using model = await llama.loadModel({ modelPath });
  const context = await model.createContext({ contextSize: 4096, threads: llama.maxThreads });
  const contextSequence = context.getSequence();
  const grammar = await llama.createGrammarForJsonSchema(RECIPE_SCHEMA as GbnfJsonObjectSchema);
  const chatWrapper = new JinjaTemplateChatWrapper({
    template: model.fileInfo.metadata.tokenizer.chat_template ?? '',
    additionalRenderParameters: { enable_thinking: false },
    reasoning: false,
  });
  async function isAccepted(text: string): Promise<boolean> {
    const { system, user } = buildRecipePrompt(task.criteria, new UntrustedText(text), 'items.jsonl');
    using session = new LlamaChatSession({ contextSequence, chatWrapper, systemPrompt: system });
    return /"verdict":\s*"accept"/u.test(await session.prompt(user, { grammar, maxTokens: 256 }));
  }

  await isAccepted(task.items[count]?.text ?? '');
  const [start, generatedBefore] = [performance.now(), contextSequence.tokenMeter.usedOutputTokens];
  let correctCount = 0;
  for (const { text, accept } of task.items.slice(0, count))
    correctCount += Number((await isAccepted(text)) === accept);
  return {
    secondsPerItem: (performance.now() - start) / 1000 / count,
    generatedTokensPerItem: (contextSequence.tokenMeter.usedOutputTokens - generatedBefore) / count,
    correctShare: correctCount / count,
  };
}
