import type { Decision, ItemHistory } from '../../src-preload/contract.ts';
import { LIMITS, MOST } from '../../src-preload/features/common.ts';
import type { ItemDetails } from '../app/item-details.ts';
import { OWNER_REVIEWER, resolveDecisions, type StoredDecision } from '../domain/decision.ts';
import { readableText } from '../domain/item.ts';
import type { SourceRecord } from '../domain/record.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { rowWords } from './previews.ts';

/** How many unchanged characters are sent before the first difference and after the last. */
const CONTEXT_LENGTH = 300;

function toDecisionView({ id, reviewer, verdict, rule, decidedAt, isUndone, matchesText }: StoredDecision): Decision {
  return {
    id,
    reviewer: reviewer === OWNER_REVIEWER ? null : reviewer,
    verdict,
    rule,
    decidedAt,
    isUndone,
    isForEarlierText: !matchesText,
  };
}

/** The range of `text` between the prefix and the suffix that it shares with `other`, with some context. */
function findChangedRange(text: string, other: string): [start: number, end: number] {
  const maxLength = Math.min(text.length, other.length);
  let prefixLength = 0;
  while (prefixLength < maxLength && text[prefixLength] === other[prefixLength]) prefixLength++;
  let suffixLength = 0;
  while (suffixLength < maxLength - prefixLength && text.at(-1 - suffixLength) === other.at(-1 - suffixLength))
    suffixLength++;
  return [Math.max(0, prefixLength - CONTEXT_LENGTH), text.length - suffixLength + CONTEXT_LENGTH];
}

/** The part of two texts that differs, bounded for the page, however far into them it lies. */
export function getChangedExcerpts(before: UntrustedText, after: UntrustedText): NonNullable<ItemHistory['change']> {
  const getExcerpt = (text: UntrustedText, other: UntrustedText): string => {
    const [start, end] = [0, 1].map((index) =>
      text.measure((own) => other.measure((rest) => findChangedRange(own, rest)[index] ?? 0)),
    );
    const page = text.map((whole) => whole.slice(start, end).toWellFormed()).page(0, LIMITS.page);
    return page.next === null ? page.text : `${page.text}…`;
  };
  return { before: getExcerpt(before, after), after: getExcerpt(after, before) };
}

function joinContent(record: SourceRecord): UntrustedText {
  return UntrustedText.join([record.sender, readableText(record), ...record.hidden.map(({ text }) => text)], '\n');
}

export function toHistoryView(item: SourceRecord, details: ItemDetails): ItemHistory {
  const { decisions, occurrences, occurrenceCount, decidedRecord } = details;
  return {
    decisions: { shown: decisions.slice(-MOST.decisions).toReversed().map(toDecisionView), total: decisions.length },
    conflict: resolveDecisions(decisions).conflict.map(toDecisionView),
    change: decidedRecord && getChangedExcerpts(joinContent(decidedRecord), joinContent(item)),
    occurrences: {
      shown: occurrences.map((occurrence) => ({
        title: rowWords(occurrence).title,
        source: occurrence.item.source.preview(LIMITS.source),
        ownId: occurrence.item.ownId.preview(LIMITS.line),
        fetchedAt: occurrence.item.fetchedAt,
        isSuperseded: occurrence.isSuperseded,
      })),
      total: occurrenceCount,
    },
  };
}
