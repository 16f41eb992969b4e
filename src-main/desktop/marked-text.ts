import type { Segment } from '../../src-preload/contract.ts';
import { LIMITS } from '../../src-preload/features/common.ts';
import type { Span } from '../domain/screening.ts';
import type { UntrustedText } from '../untrusted/untrusted-text.ts';

/** The offset itself, or the one before it where a cut would halve a character. */
function cutAt(text: UntrustedText, offset: number): number {
  return text.splitAt(offset)[0].length;
}

/** Spans are offsets into the raw text, so it is cut first: neutralising changes its length. */
function segmentsOf(
  text: UntrustedText,
  spans: readonly Span[],
  from: number,
  to: number,
  evidence: Span | null,
): Segment[] {
  const clampOffset = (offset: number): number => cutAt(text, Math.min(Math.max(offset, from), to));
  const cuts = [from, ...spans.flatMap(({ start, end }) => [start, end]), to].map(clampOffset);
  const [evidenceStart = 0, evidenceEnd = 0] = evidence ? [evidence.start, evidence.end].map(clampOffset) : [];
  const createSegment = (start: number, end: number, flagged: boolean): Segment[] => {
    if (end <= start) return [];
    // A flagged run of invisible characters still needs something to mark.
    const shown = text.map((whole) => whole.slice(start, end)).page(0, end - start).text || (flagged ? '␣' : '');
    const isEvidence = !flagged && start >= evidenceStart && end <= evidenceEnd;
    return shown === '' ? [] : [{ text: shown, flagged, start, ...(isEvidence && { isEvidence }) }];
  };
  return cuts.slice(0, -1).flatMap((start, index) => {
    const end = cuts[index + 1] ?? start;
    if (index % 2 === 1) return createSegment(start, end, true);
    const edges = [start, ...[evidenceStart, evidenceEnd].filter((edge) => edge > start && edge < end), end];
    return edges.slice(1).flatMap((edge, edgeIndex) => createSegment(edges[edgeIndex] ?? start, edge, false));
  });
}

export function pageCount(text: UntrustedText): number {
  return Math.max(1, Math.ceil(text.length / LIMITS.page));
}

export function pageOf(text: UntrustedText, offset: number): number {
  const page = Math.floor(offset / LIMITS.page);
  return Math.min(offset < cutAt(text, (page + 1) * LIMITS.page) ? page : page + 1, pageCount(text) - 1);
}

/** `spans` are in order and do not overlap. */
export function markedPage(
  text: UntrustedText,
  spans: readonly Span[],
  page: number,
  evidence: Span | null = null,
): Segment[] {
  return segmentsOf(text, spans, page * LIMITS.page, (page + 1) * LIMITS.page, evidence);
}

/** The opening of a text, or the stretch around its first span, so that padding cannot push that out of sight. */
export function markedExcerpt(
  text: UntrustedText,
  spans: readonly Span[],
  limit: number,
  evidence: Span | null = null,
): Segment[] {
  const [first] = spans;
  const from = first && first.end > limit ? cutAt(text, Math.max(0, first.start - Math.floor(limit / 10))) : 0;
  const to = from + limit;
  const ellipsis = (cut: boolean, start: number): Segment[] => (cut ? [{ text: '…', flagged: false, start }] : []);
  return [...ellipsis(from > 0, 0), ...segmentsOf(text, spans, from, to, evidence), ...ellipsis(to < text.length, to)];
}
