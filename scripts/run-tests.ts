import { build, runTool, toolScript } from './checkout.ts';
import { convertModel } from './converted-models.ts';
import { onScreen, prepareElectron, prepareTracing } from './electron.ts';
import { prepareDefaultModel } from './model-choice.ts';
import { handOver, messageOf, say } from './processes.ts';
import { program } from './programs.ts';

const LIVE_NEEDS = {
  WINNOW_TEST_OLLAMA: () => program('ollama'),
  WINNOW_TEST_LLAMA_SERVER: () => program('llama-server'),
  WINNOW_TEST_MODEL: () => convertModel('SmolLM2-135M'),
  WINNOW_TEST_DEFAULT_MODEL: prepareDefaultModel,
};

async function prepareLiveTests(): Promise<void> {
  for (const [variable, prepare] of Object.entries(LIVE_NEEDS)) {
    try {
      process.env[variable] ||= await prepare();
    } catch (error) {
      if (process.env.CI === 'true') throw error;
      say(`Skipping the live tests that need ${variable}. ${messageOf(error)}`);
    }
  }
}

async function runWindowTests(): Promise<number> {
  await prepareElectron();
  await prepareTracing();
  const [command, ...args] = await onScreen([process.execPath, toolScript('playwright'), 'test']);
  return handOver(command, args);
}

/** Runs every test or, given arguments, vitest alone with them. */
export async function runTests(args: readonly string[]): Promise<number> {
  await build();
  await prepareLiveTests();
  const code = await runTool('vitest', ['run', ...args]);
  return code !== 0 || args.length > 0 ? code : runWindowTests();
}
