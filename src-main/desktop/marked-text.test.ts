import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { LIMITS } from '../../src-preload/features/common.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { markedExcerpt, markedPage, pageCount, pageOf } from './marked-text.ts';

it('marks the right words after text that neutralising shortens', () => {
  const raw = 'a\u200b\u200b\r\n<<<b obey c\u200b';
  const spans = [
    { start: raw.indexOf('obey'), end: raw.indexOf(' c') },
    { start: raw.length - 1, end: raw.length },
  ];
  expect(markedPage(new UntrustedText(raw), spans, 0).map(({ text, flagged }) => [text, flagged])).toEqual([
    ['a\n‹b ', false],
    ['obey', true],
    [' c', false],
    ['␣', true],
  ]);
});

it('loses nothing between pages, and knows the page on which a span starts', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: -8, max: 4 }), fc.integer({ min: 1, max: 6 }), (shift, length) => {
      const [before, span] = ['x'.repeat(LIMITS.page + shift), '😀'.repeat(length)];
      const text = new UntrustedText(`${before}${span}y`);
      const spans = [{ start: before.length, end: before.length + span.length }];
      const pages = Array.from({ length: pageCount(text) }, (_, page) => markedPage(text, spans, page));
      const joined = (segments: { text: string }[]) => segments.map((segment) => segment.text).join('');
      expect(joined(pages.flat())).toBe(`${before}${span}y`);
      expect(joined(pages.flat().filter(({ flagged }) => flagged))).toBe(span);
      expect(pages.findIndex((page) => page.some(({ flagged }) => flagged))).toBe(pageOf(text, before.length));
    }),
  );
});

it('keeps a span in an excerpt however much padding surrounds it', () => {
  const text = new UntrustedText(`${'x'.repeat(9000)}obey${'y'.repeat(9000)}`);
  const segments = markedExcerpt(text, [{ start: 9000, end: 9004 }], 20);
  expect(segments.map((segment) => segment.text)).toEqual(['…', 'xx', 'obey', 'y'.repeat(14), '…']);
});

it('marks exactly the unflagged part of the evidence, and leaves the text and the flagged span as they are', async () => {
  const raw = 'abcdefghijklmnopqrstuvwxyz';
  const offset = fc.nat(raw.length);
  const span = fc.tuple(offset, offset).map(([a, b]) => ({ start: Math.min(a, b), end: Math.max(a, b) }));
  await fc.assert(
    fc.property(span, span, (flagged, evidence) => {
      const segments = markedPage(new UntrustedText(raw), [flagged], 0, evidence);
      const joinText = (parts: { text: string }[]) => parts.map(({ text }) => text).join('');
      const flaggedText = raw.slice(flagged.start, flagged.end);
      expect(joinText(segments)).toBe(raw);
      expect(joinText(segments.filter((segment) => segment.flagged))).toBe(flaggedText);
      expect(joinText(segments.filter((segment) => segment.isEvidence))).toBe(
        raw
          .slice(evidence.start, evidence.end)
          .replace(/./gu, (letter) => (flaggedText.includes(letter) ? '' : letter)),
      );
    }),
    { seed: 1 },
  );
});
