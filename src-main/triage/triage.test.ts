import { expect, it } from 'vitest';
import { BRIEF, judged, routerFor, serverFor, signal } from '../../testing/router.ts';
import { answer, scriptedToml, type Script } from '../../testing/scripted-server.ts';
import { triage } from './triage.ts';

async function verdictOn(text: string, script: Script, source?: string) {
  const server = await serverFor(script);
  const verdict = await triage(routerFor(scriptedToml(server)).router.score, BRIEF, judged(text, true, source), {
    signal,
  });
  return { ...verdict, chats: server.chats };
}
const words = (count: number) => Array.from({ length: count }, (_, index) => `word${index}`).join(' ');

it('cuts the reason to twenty words, and keeps it confidential', async () => {
  const { reason } = await verdictOn('x', () => answer('accept', 1, words(40)));
  expect([reason.dangerouslyReveal(), reason.confidential]).toEqual([`${words(20)}…`, true]);
});

it("sends a file's name without its folders", async () => {
  const { chats } = await verdictOn('x', () => answer('accept'), '/home/me/spam/1.eml');
  expect(chats[0]!.messages.at(-1)!.content).toContain('>>>\nFile: 1.eml\n<<<');
});

it('accepts a long item on its opening, marked as partly read', async () => {
  const verdict = await verdictOn(words(1000), () => answer('accept'));
  expect(verdict).toMatchObject({ verdict: 'accept', partlyRead: true, chats: { length: 1 } });
});

it('rejects a long item only once every word of it has been read', async () => {
  const { verdict, chats } = await verdictOn(words(1000), () => answer('reject'));
  expect(verdict).toBe('reject');
  expect(chats.length).toBeGreaterThan(1);
  expect(chats.map(({ item }) => item).join(' ')).toBe(words(1000));
});

it('is unsure where a later piece speaks for the item, and gives that reason', async () => {
  const { verdict, reason } = await verdictOn(`${words(1000)} invoice`, ({ item }) =>
    answer(item.includes('invoice') ? 'accept' : 'reject'),
  );
  expect([verdict, reason.dangerouslyReveal()]).toEqual(['unsure', 'Scripted accept.']);
});

it('is unsure where eight further pieces do not reach the end', async () => {
  expect(await verdictOn(words(20_000), () => answer('reject'))).toMatchObject({
    verdict: 'unsure',
    chats: { length: 9 },
  });
});
