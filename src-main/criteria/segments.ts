import type { RuleEffect } from '../domain/rule.ts';
import * as cues from './cues.ts';
import { parseCondition } from './field-conditions.ts';

/** A span of the criteria with one effect, without the cue that states that effect. */
export interface Segment {
  readonly text: string;
  /** `context` describes the owner or a term. `doubt` says what to do in doubt, and names no subject. */
  readonly effect: RuleEffect | 'context' | 'doubt';
  /** The label of a list entry, as in `- bug: something is broken`. */
  readonly name?: string;
}

const compile = (source: string): RegExp => new RegExp(source, 'iu');
const word = cues.matchWholeWord;

const LEAD_INS = `(?:${word(cues.LEAD_IN)} ){0,5}`;
/** "No" and "keep" are cues only where a phrase starts: "a payment they did not make" rejects nothing. */
const PHRASE_START = String.raw`(?:^|[,:(–—]|\s-\s|${word('and|but|so|aber|pero|mais')})\s*${LEAD_INS}`;
const OPENING_REJECT = `(?:^|${word('but')} )${LEAD_INS}${word(cues.OPENING_REJECT_CUE)}`;
const CUE = new RegExp(
  `${PHRASE_START}(?:(?<accept>${word(cues.ACCEPT_CUE)})|(?<reject>${word(cues.REJECT_CUE)}))|(?<opening>${OPENING_REJECT})|(?<condition>${word(cues.CONDITION_CUE)})|${word(cues.EXCEPTION_CUE)}`,
  'giu',
);
const OPENS_WITH_CUE = `${LEAD_INS}${word(`${cues.ACCEPT_CUE}|${cues.REJECT_CUE}|${cues.OPENING_REJECT_CUE}`)}`;
const STARTS_NEW_RULE = compile('^(?:accept|reject|keep|skip|include|exclude|require)\\b');
const OPENS_WITH_REJECT = compile(`^${LEAD_INS}${word(`${cues.REJECT_CUE}|${cues.OPENING_REJECT_CUE}`)} `);
const CLOSING = compile(String.raw`\s*(?:${cues.CLOSING_ACCEPT}|(?<reject>${cues.CLOSING_REJECT}))$`);
const UNSPACED_CUE = compile(`(?<reject>${cues.UNSPACED_REJECT})|${cues.UNSPACED_ACCEPT}`);
const IN_DOUBT = compile(`^${word(cues.IN_DOUBT)}`);
const CONDITIONAL = compile(
  `^(?:if|when|whenever) (?<premise>.+?),? (?:then )?${LEAD_INS}(?:${cues.ACCEPT_CUE}|(?<reject>${cues.REJECT_CUE}|${cues.OPENING_REJECT_CUE})) (?:it|them|those|th(?:e|at) \\p{L}+)(?: .*)?$`,
);
const OBLIGATION = compile(word('(?<!(?:that|which|who) )(?:must|ha(?:s|ve) to|needs? to)'));
const CONTEXT = compile(`^${word(cues.CONTEXT_OPENING)}`);
const DEFINITION = compile(word('is|are|means?'));
const CONTINUES = compile(`^${word(cues.CONTINUATION)}`);
const REFERS_BACK = compile(String.raw`^\s*${word('those|these|them|it|(?:the )?ones|any that|if|when')}`);
const REQUIRE_HEADING = compile(`^${cues.REQUIRE_HEADING}:?$`);
const THE_REST = compile(`^(?:${cues.THE_REST}|else)$`);
const BULLET = /^(?:[-*•–+]|\d{1,2}[.)])\s+/u;
const NAMED_ENTRY = /^(?<name>[^\s:]+(?: [^\s:]+){0,5}): (?<text>.+)$/u;
/** It is matched with its case, which tells "Ms. Lee" and "E. coli" from "MS." and "vitamin D. Trials". */
const ABBREVIATION_STOP = String.raw`(?<=\b(?:[Ee]\.[Gg]|[Ii]\.[Ee]|[Vv]s|Dr|Mrs?|Ms|Prof))\.|(?<=\b(?:\p{Lu}|etc))\.(?= (?!${OPENS_WITH_CUE})\p{Ll})`;
const SENTENCE_END = new RegExp(String.raw`(?!${ABBREVIATION_STOP})[.!?;](?:\s+|$)|[。！？；]|，(?=不|拒|排)`, 'u');
const OPENING_FILLER = compile(
  String.raw`^(?:[^\p{L}\p{N}\p{Sc}"]|${word('and|or|but|only|any|all|also|(?:any|every)thing (?:about|on|related to|to do with)')})+`,
);
const CLOSING_FILLER = compile(String.raw`(?:[\s,:(*_–—-]|${word('and|or|but|please|only')}){1,12}$`);
/** An editor wraps lines at about this length or later. */
const MIN_WRAPPED_LINE_LENGTH = 50;

export function trimFiller(text: string): string {
  return text.replace(OPENING_FILLER, '').replace(CLOSING_FILLER, '');
}

/** False for punctuation, and for phrases such as "everything else". */
export function namesSubject(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text) && !THE_REST.test(text);
}

/** Normalises white space and Markdown emphasis, and joins lines that an editor wrapped inside a sentence. */
function splitLines(criteria: string): string[] {
  const lines: string[] = [];
  let isOpen = false;
  for (const rawLine of criteria
    .normalize('NFC')
    .replaceAll('’', "'")
    .split(/\r\n?|\n/u)) {
    const line = rawLine
      .replace(/\*\*|^\s*#+/gu, '')
      .replace(/\s+/gu, ' ')
      .trim();
    const isIndented = /^\s/u.test(rawLine) && BULLET.test(lines.at(-1) ?? '');
    const isContinuation = (isOpen || isIndented) && /^[\p{Ll}(]/u.test(line) && !line.endsWith(':');
    if (isContinuation && !STARTS_NEW_RULE.test(line)) lines.push(`${lines.pop() ?? ''} ${line}`);
    else if (line !== '') lines.push(line);
    isOpen = line.length >= MIN_WRAPPED_LINE_LENGTH && !/[.!?:;]$/u.test(line);
  }
  return lines;
}

/**
 * Splits a sentence at its cues. `defaultEffect` applies before the first cue, and is null where nothing states one.
 * An exception to an exclusion stays inside it, since an include rule could not override the exclusion.
 */
function splitAtCues(
  sentence: string,
  defaultEffect: RuleEffect | null,
): { text: string; effect: RuleEffect | null }[] {
  const verdict = UNSPACED_CUE.exec(sentence) ?? CLOSING.exec(sentence);
  const text = verdict ? sentence.replace(verdict[0], '') : sentence;
  const parts: { text: string; effect: RuleEffect | null }[] = [];
  let effect = verdict ? (verdict.groups?.reject ? 'exclude' : 'include') : defaultEffect;
  let start = 0;
  for (const { 0: cue, index, groups = {} } of text.matchAll(CUE)) {
    const before = text.slice(start, index);
    const isExcluding = effect === 'exclude' && namesSubject(trimFiller(before));
    const rejects = !!(groups.reject || groups.opening);
    const qualifies = groups.accept ? REFERS_BACK.test(text.slice(index + cue.length)) : !rejects;
    if (isExcluding && qualifies) continue;
    parts.push({ text: before, effect });
    if (groups.condition || (groups.accept && /^ (?:if|when|where) /iu.test(text.slice(index + cue.length))))
      effect = namesSubject(trimFiller(before)) ? 'require' : (effect ?? 'include');
    else effect = groups.accept || (!rejects && effect === 'exclude') ? 'include' : 'exclude';
    start = index + cue.length;
  }
  return [...parts, { text: text.slice(start), effect }];
}

function parseSentence(sentence: string, defaultEffect: RuleEffect | null): Segment[] {
  if (IN_DOUBT.test(sentence)) return [{ text: sentence, effect: 'doubt' }];
  const conditional = CONDITIONAL.exec(sentence)?.groups;
  if (conditional) return [{ text: conditional.premise ?? '', effect: conditional.reject ? 'exclude' : 'include' }];
  return splitAtCues(sentence, defaultEffect).map(({ text, effect }): Segment => {
    if (effect !== null) return { text, effect };
    if (CONTEXT.test(text)) return { text, effect: 'context' };
    if (OBLIGATION.test(text)) return { text, effect: 'require' };
    return {
      text,
      effect: DEFINITION.test(text) && !/ (?:that|which|who|where) /iu.test(text) ? 'context' : 'include',
    };
  });
}

/** An entry under a heading is one rule as written: "- no control group" under Exclude is not a double negative. */
function parseEntry(entry: string, effect: RuleEffect): Segment[] {
  const named = parseCondition(entry) ? undefined : NAMED_ENTRY.exec(entry)?.groups;
  if (named) return [{ name: named.name, text: named.text ?? '', effect }];
  if (effect === 'include' && OPENS_WITH_REJECT.test(entry)) return parseSentence(entry, effect);
  return [{ text: entry.replace(/[.;,]$/u, ''), effect }];
}

/** Parses prose, lists under headings, or a mixture. Text with no cue counts as included, so a bare topic works. */
export function parseSegments(criteria: string): Segment[] {
  const segments: Segment[] = [];
  let heading: RuleEffect | null = null;
  let isInList = false;
  for (const line of splitLines(criteria)) {
    const isEntry = BULLET.test(line);
    const content = line.replace(BULLET, '');
    // Prose after a list is no longer under its heading.
    if (isInList && !isEntry) heading = null;
    isInList = isEntry;
    if (heading !== null && (isEntry || parseCondition(content))) {
      segments.push(...parseEntry(content, heading));
      continue;
    }
    let previous: RuleEffect | null = heading;
    for (const sentence of content.split(SENTENCE_END).filter(Boolean)) {
      const [label = '', inline] = sentence.split(/(?<=:) (.*)/u);
      if (REQUIRE_HEADING.test(label)) {
        if (inline) segments.push({ text: inline, effect: 'require' });
        else heading = 'require';
        continue;
      }
      const parts: Segment[] = parseSentence(sentence, CONTINUES.test(sentence) ? previous : heading);
      const { effect } = parts.at(-1)!;
      previous = effect === 'context' || effect === 'doubt' ? null : effect;
      const isBare = parts.every(({ text }) => !namesSubject(trimFiller(text)));
      const isHeading = !isEntry && (sentence.endsWith(':') || (sentence === line && isBare && !/else/iu.test(line)));
      if (isHeading) heading = previous;
      // "Accept papers that:" introduces its list, and is no rule by itself.
      segments.push(...(isHeading ? parts.with(-1, { text: parts.at(-1)!.text, effect: 'context' }) : parts));
    }
  }
  return segments
    .map((segment) => (segment.name === undefined ? { ...segment, text: trimFiller(segment.text) } : segment))
    .filter(({ text, name }) => name !== undefined || namesSubject(text));
}
