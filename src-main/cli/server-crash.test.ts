import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { listen } from '../../testing/backends.ts';
import { cliIn, jsonLines } from '../../testing/cli.ts';
import { answer, backendToml } from '../../testing/scripted-server.ts';

const ITEMS = ['Invoice for timber', 'Invoice that is POISON', 'Invoice for nails'].map((body, index) => ({
  id: `t${index}`,
  text: body,
}));

test('an item that stops a server is failed by name, and later runs finish without it', async () => {
  let isDown = false;
  let crashCount = 0;
  const url = await listen(async (request, response) => {
    const body = await text(request);
    if (!isDown && request.url?.endsWith('/chat/completions') && body.includes('POISON')) {
      isDown = true;
      crashCount += 1;
    }
    if (isDown) return response.destroy();
    if (!request.url?.endsWith('/chat/completions')) return response.writeHead(404).end();
    return response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(answer('accept')) } }] }));
  });
  const cli = cliIn({
    'winnow.toml': `${backendToml('desk', { url })}[routes.triage]\nbackend = "desk"\n[routes.embedder]\nbackend = "desk"`,
    'items.jsonl': jsonLines(ITEMS),
  });
  const restartAndTriage = async () => {
    isDown = false;
    return (await cli.rows(['triage', 'items.jsonl', '--criteria', 'Accept invoices.'])).rows;
  };

  await restartAndTriage();
  await restartAndTriage();
  const rows = await restartAndTriage();
  expect(rows.filter(({ error }) => error)).toMatchObject([
    { id: 't1', error: expect.stringMatching(/stopped the server.*cache clear lost-requests/u) },
  ]);
  expect(rows.filter(({ verdict }) => verdict)).toHaveLength(2);
  expect(crashCount).toBe(2);

  await cli.run(['cache', 'clear', 'lost-requests']);
  await restartAndTriage();
  expect(crashCount).toBe(3);
});
