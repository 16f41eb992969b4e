import { findProgram } from './processes.ts';
import { condaProgram } from './runtime-cache.ts';

const LLAMA_CPP = {
  folder: 'llama',
  spec: 'llama.cpp=*=cpu*',
  advice: 'Install llama.cpp (https://github.com/ggml-org/llama.cpp) and put its programs on the PATH.',
};

const SOURCES = {
  ollama: { folder: 'ollama', spec: 'ollama=*=cpu*', advice: 'Install Ollama from https://ollama.com.' },
  'llama-server': LLAMA_CPP,
  'llama-quantize': LLAMA_CPP,
};

/** The path of the installed program or, failing that, of conda-forge's build. */
export async function program(name: keyof typeof SOURCES): Promise<string> {
  return findProgram(name) ?? condaProgram(name, SOURCES[name]);
}
