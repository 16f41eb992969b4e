import { WinnowError } from '../../domain/errors.ts';
import type { Entry, EntryResult, Wording } from '../feeds/entries.ts';
import { feedKind, whyNoFeed } from '../feeds/signature.ts';
import { xmlText } from '../feeds/xml-text.ts';
import { describeFailure } from '../file-failure.ts';
import type { Draft, Flaw, Format, SourceFile } from '../format.ts';
import { readHtml, type Page } from '../html/read-html.ts';
import { JSON_DEPTH_ERROR } from '../json-depth.ts';

const DAMAGED = 'This feed is damaged, and cannot be read. Fetch or save it again.';
const CUT_OFF = 'This feed is cut off, so its last entries are missing. Fetch or save it again.';
const CDATA = /<!\[CDATA\[(.*?)(?:\]\]>|$)/gsu;
/** An element that closes the feed, or a feed that is one empty element. */
const ROOT_END = /<\/(?:\w+:)?(?:rss|feed|rdf)\s*>|<(?:rss|feed)\b[^<>]*\/>/iu;
const ENTRY_START = /<(?:\w+:)?(?:item|entry)[\s>]/iu;
const ENTRY_END = /<\/(?:\w+:)?(?:item|entry)\s*>/giu;
const CONTROLS = /[^\P{Cc}\t\n\r]/gu;
/** ISO 8601, or a month by name. In 03/04/2025 nobody can tell the day from the month. */
const CLEAR_DATE = /^\d{4}-\d\d-\d\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.{1,6}\d\d/iu;

export const feed: Format = {
  extensions: ['.rss', '.atom', '.rdf', '.xml'],
  recognises: ({ bytes }) => feedKind(bytes) !== undefined,
  mayBeEmpty: true,
  read: readFeed,
};

async function* readFeed(file: SourceFile): AsyncGenerator<Draft | Flaw> {
  const kind = feedKind(file.bytes);
  if (!kind) throw new WinnowError(whyNoFeed(file.bytes));
  const { entriesOf } = await import('../feeds/entries.ts');
  const { text, whole } = kind === 'json' ? { text: file.text, whole: true } : wholeEntries(xmlText(file));
  // The library refuses a feed with nothing at all in it.
  if (kind !== 'json' && whole && !ENTRY_START.test(text)) return;
  let entries: EntryResult[];
  try {
    entries = entriesOf(kind, text);
  } catch {
    throw new WinnowError(whole ? DAMAGED : CUT_OFF);
  }
  for (const [index, entry] of entries.entries()) {
    try {
      if (entry === 'too-deep') throw new WinnowError(`It is ${JSON_DEPTH_ERROR}`);
      yield draftOf(entry);
    } catch (error) {
      yield { line: null, cause: `Entry ${index + 1}: ${describeFailure(error)}` };
    }
  }
  if (!whole) yield { line: null, cause: CUT_OFF };
}

/** The XML up to the end of its last whole entry, so that half an entry never passes for all of it. */
function wholeEntries(xml: string): { text: string; whole: boolean } {
  // The library drops comments even inside CDATA, where they are hidden text. Escaped, they survive.
  const text = xml.replace(CDATA, (_, inner: string) => inner.replaceAll('&', '&amp;').replaceAll('<', '&lt;'));
  if (ROOT_END.test(text)) return { text, whole: true };
  const end = text.matchAll(ENTRY_END).reduce((_, match) => match.index + match[0].length, 0);
  return { text: text.slice(0, end), whole: false };
}

function draftOf({ id, link, title, bodies, authors, categories, date: written, confidential }: Entry): Draft {
  const heading = shown(title);
  const hidden = [heading.hidden];
  let text = '';
  for (const body of bodies) {
    const page = shown(body);
    hidden.push(page.hidden);
    text = page.text;
    if (text) break;
  }
  // An entry that is only a picture or a link is still an entry.
  const name = heading.text.replace(/\s+/gu, ' ') || (text ? '' : (link ?? id));
  if (name === undefined) throw new WinnowError('It has no title, text or link, so there is nothing to judge.');
  const date = timeOf(written);
  const fields = {
    link,
    author: authors?.filter(Boolean).join('; '),
    date: date === undefined ? written : new Date(date).toISOString(),
    categories,
  };
  return { ownId: id ?? link, title: name, text, hidden: hidden.flat(), fields, date, confidential };
}

function shown({ value, html }: Wording): Pick<Page, 'text' | 'hidden'> {
  const clean = value?.replace(CONTROLS, '').trim() ?? '';
  return html && clean ? readHtml(clean) : { text: clean, hidden: [] };
}

function timeOf(written = ''): number | undefined {
  const time = CLEAR_DATE.test(written) ? Date.parse(written) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}
