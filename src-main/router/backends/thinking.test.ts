import { expect, test, vi } from 'vitest';
import { createBackend, mockServer, requestAbout, SCHEMA, signal } from '../../../testing/backends.ts';
import { REASONING_TOKENS } from './thinking.ts';

async function openModel(plugin, routes, model = 'm') {
  const { url, received } = await mockServer({ '/api/tags': { models: [{ name: 'm:latest' }] }, ...routes });
  return {
    model: await createBackend({ plugin, url, model }).openLanguageModel(signal),
    listChats: () => received.filter(({ path }) => path.includes('/chat')).map(({ body }) => body),
  };
}

const createCompletion = (content) => ({ choices: [{ message: { content } }] });

test.each([
  [['thinking'], { content: '' }, true],
  [['thinking'], { content: '', thinking: 'The item is about' }, true],
  [[], { content: '\n' }, undefined],
])('an Ollama model with capabilities %j that answers %j is allowed to think', async (capabilities, empty, think) => {
  const { model, listChats } = await openModel('ollama', {
    '/api/show': { capabilities },
    '/api/chat': (body) => ({ message: body.think === false ? empty : { content: '{}' } }),
  });
  const onRetry = vi.fn();
  for (const text of ['a', 'b']) expect((await model.chat(requestAbout(text, { onRetry }))).text).toBe('{}');
  expect(listChats().map((body) => body.think)).toEqual([false, think, think]);
  expect(listChats().at(-1)).toMatchObject({ format: SCHEMA, options: { num_predict: 80 + REASONING_TOKENS } });
  expect(onRetry).toHaveBeenCalledOnce();
});

test('an item that gets an empty answer either way leaves thinking off', async () => {
  const { model, listChats } = await openModel('ollama', {
    '/api/chat': ({ messages }) => ({ message: { content: messages[1].content === 'a' ? '' : '{}' } }),
  });
  expect((await model.chat(requestAbout('a'))).text).toBe('');
  await model.chat(requestAbout('b'));
  expect(listChats().map((body) => body.think)).toEqual([false, undefined, false]);
});

test.each([
  ['openai/gpt-oss-20b', {}],
  ['m', { '/v1/models': { data: [{ id: 'm', root: 'openai/gpt-oss-120b' }] } }],
  ['m', { '/props': { model_path: '/models/gpt-oss-20b-mxfp4.gguf' } }],
])('GPT-OSS named %s with %j is asked for low reasoning effort', async (name, routes) => {
  const { model, listChats } = await openModel(
    'openai',
    { '/v1/chat/completions': createCompletion('{}'), ...routes },
    name,
  );
  await model.chat(requestAbout('a'));
  expect(listChats()).toMatchObject([
    { reasoning_effort: 'low', chat_template_kwargs: { reasoning_effort: 'low' }, max_tokens: 80 + REASONING_TOKENS },
  ]);
});

test('another model gets a reasoning effort only after an empty answer', async () => {
  const { model, listChats } = await openModel('openai', {
    '/v1/chat/completions': (body) => createCompletion(body.reasoning_effort ? '{}' : null),
  });
  for (const text of ['a', 'b']) expect((await model.chat(requestAbout(text))).text).toBe('{}');
  expect(listChats().map((body) => body.reasoning_effort)).toEqual([undefined, 'low', 'low']);
});
