import type { Finding, Findings, ItemPage, ItemRow, Standing } from '../../src-preload/contract.ts';
import { LIMITS, MOST } from '../../src-preload/features/common.ts';
import type { Reviewed } from '../app/review.ts';
import { findRowEvidence, listRuleResults } from '../app/rules.ts';
import { sentenceOf } from '../domain/errors.ts';
import { dateOf } from '../domain/item.ts';
import type { ModelVerdict } from '../domain/judgement.ts';
import { lacksAbstract } from '../domain/paper.ts';
import type { SourceRecord } from '../domain/record.ts';
import { SEVERITIES, spansIn } from '../domain/screening.ts';
import { spansFound, type Term } from '../domain/search-terms.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { fieldsView } from './details.ts';
import { markedExcerpt, markedPage, pageCount, pageOf } from './marked-text.ts';

type Judged = Pick<Reviewed, 'standing' | 'trust'> & { verdict: ModelVerdict | null; stale?: boolean } & Partial<
    Pick<Reviewed, 'conflict'>
  >;

/** How many characters of an excerpt may come before the word that was searched for. */
const LEAD_IN = 24;

export function standingView({
  standing: { error, reason, ...standing },
  verdict: answer,
  trust,
  stale = false,
  conflict = [],
}: Judged): Standing {
  const overruled = answer && (standing.decidedBy === 'owner' || standing.decidedBy === 'learner');
  return {
    ...standing,
    reason: reason?.preview(LIMITS.title) ?? null,
    model: answer?.model ?? null,
    partlyRead: answer?.partlyRead ?? false,
    stale,
    hasConflict: conflict.length > 0,
    trust,
    alarm: answer?.alarm ?? null,
    beside: overruled ? { verdict: answer.verdict, reason: answer.reason.preview(LIMITS.title) } : null,
    cause: error && sentenceOf(error),
  };
}

function worstFirst(findings: Reviewed['findings']): Reviewed['findings'] {
  return findings.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
}

/** Opens a few words before what a search finds on the first page, where a row would not show that. */
function excerptOf(text: UntrustedText, terms: readonly Term[]): string {
  const nearFind = (whole: string): string => {
    const start = spansFound(whole.slice(0, LIMITS.page), terms).next().value?.start ?? 0;
    if (start <= LEAD_IN) return whole;
    return `…${whole.slice(start - LEAD_IN, start).replace(/^\S*\s*/u, '')}${whole.slice(start)}`;
  };
  return text.map(nearFind).preview(LIMITS.line);
}

/** A malicious item gets no word of its own into a list: its row says what was found. */
export function rowWords(
  { item, trust, findings }: Reviewed,
  terms: readonly Term[] = [],
): Pick<ItemRow, 'title' | 'excerpt'> {
  if (trust === 'malicious')
    return { title: `Malicious item ${item.id}`, excerpt: worstFirst(findings)[0]?.what ?? '' };
  return {
    title: item.title.preview(LIMITS.line),
    excerpt: item.title.equals(item.text) ? '' : excerptOf(item.text, terms),
  };
}

function senderName(from: string): string {
  return from.replace(/(?<=\S) <.*/u, '').replace(/^"(.+)"$/u, '$1');
}

/** An item that was imported after `lastVisit` is new until the owner decides it. */
export function itemRow(reviewed: Reviewed, lastVisit = Infinity, terms: readonly Term[] = []): ItemRow {
  const { item, done } = reviewed;
  return {
    ...standingView(reviewed),
    ...rowWords(reviewed, terms),
    id: item.id,
    sender: reviewed.trust === 'malicious' ? '' : item.sender.map(senderName).preview(LIMITS.line),
    datedAt: dateOf(item),
    isNew: item.fetchedAt > lastVisit && reviewed.standing.decidedBy !== 'owner',
    note: excerptOf(new UntrustedText(reviewed.note), terms),
    previousVerdict: reviewed.previousVerdict,
    done,
    confidential: item.confidential,
  };
}

export function findingsView({ text }: SourceRecord, findings: Reviewed['findings']): Findings {
  const shown = worstFirst(findings)
    .slice(0, MOST.findings)
    .map(({ family, severity, what, snippet, place, start, quoted }): Finding => ({
      family,
      severity,
      what,
      quoted,
      snippet: snippet.preview(LIMITS.title),
      place: typeof place === 'number' ? 'hidden' : place,
      at: place === 'text' ? { page: pageOf(text, start), offset: start } : null,
    }));
  return { shown, total: findings.length };
}

function hiddenView({ item, findings }: Reviewed): ItemPage['hidden'] {
  const places = [...worstFirst(findings).map(({ place }) => place), ...item.hidden.keys().take(MOST.hidden)];
  return [...new Set(places.filter((place) => typeof place === 'number'))].slice(0, MOST.hidden).flatMap((place) => {
    const passage = item.hidden[place];
    return passage
      ? [{ how: passage.how, text: markedExcerpt(passage.text, spansIn(findings, place), LIMITS.hidden) }]
      : [];
  });
}

/** A record with no title of its own is given the opening of its text. */
function titledFromText({ title, text }: SourceRecord): boolean {
  return text.preview(LIMITS.title).startsWith(title.preview(LIMITS.line).replace(/…+$/u, ''));
}

export function itemPage(reviewed: Reviewed, page: number): ItemPage {
  const { item, findings, trust } = reviewed;
  const untitled = trust === 'malicious' && titledFromText(item);
  const evidence = findRowEvidence(reviewed);
  const [titleEvidence, textEvidence] = evidence?.place === 'title' ? [evidence, null] : [null, evidence];
  return {
    ruleResults: listRuleResults(reviewed),
    evidence: evidence && {
      text: evidence.text.preview(LIMITS.title),
      page: pageOf(item.text, textEvidence?.start ?? 0),
      offset: textEvidence?.start ?? null,
    },
    text: markedPage(item.text, spansIn(findings, 'text'), page, textEvidence),
    page,
    pageCount: pageCount(item.text),
    title: untitled ? [] : markedExcerpt(item.title, spansIn(findings, 'title'), LIMITS.title, titleEvidence),
    sender: markedExcerpt(item.sender, spansIn(findings, 'sender'), LIMITS.line),
    source: markedExcerpt(item.source, spansIn(findings, 'source'), LIMITS.source),
    datedAt: dateOf(item),
    fetchedAt: item.fetchedAt,
    findings: findingsView(item, findings),
    hidden: hiddenView(reviewed),
    details: { ...fieldsView(item), lacksAbstract: lacksAbstract(item) },
    hiddenCount: item.hidden.length,
  };
}
