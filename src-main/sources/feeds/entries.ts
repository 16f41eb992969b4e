import { parseAtomFeed, parseJsonFeed, parseRdfFeed, parseRssFeed, type AtomFeed, type RssFeed } from 'feedsmith';
import { hasConfidentialLabel } from '../../domain/confidential-label.ts';
import { exceedsJsonDepth, truncateDeepJson } from '../json-depth.ts';
import { webAddress } from './address.ts';
import type { FeedKind } from './signature.ts';

export interface Wording {
  readonly value: string | undefined;
  readonly html: boolean;
}

/** An entry of any kind of feed. */
export interface Entry {
  readonly id: string | undefined;
  readonly link: string | undefined;
  readonly title: Wording;
  /** The fullest first. */
  readonly bodies: readonly Wording[];
  readonly authors: readonly (string | undefined)[] | undefined;
  readonly categories: readonly (string | undefined)[] | undefined;
  readonly date: string | undefined;
  readonly confidential?: boolean;
}

/** Replaces a JSON Feed entry that exceeds MAX_JSON_DEPTH. */
export type EntryResult = Entry | 'too-deep';

const html = (value: string | undefined): Wording => ({ value, html: true });
const plain = (value: string | undefined): Wording => ({ value, html: false });

export function entriesOf(kind: FeedKind, text: string): EntryResult[] {
  if (kind === 'json') return jsonEntries(text);
  if (kind === 'feed') return atomEntries(text);
  const feed: RssFeed.Feed<string> = kind === 'rss' ? parseRssFeed(text) : parseRdfFeed(text);
  return (feed.items ?? []).map((item) => ({
    id: item.guid?.value,
    link: resolved(item.link ?? permalinkOf(item), [feed.link, feed.xml?.base, item.xml?.base]),
    title: rssTitle(item.title ?? item.dc?.titles?.[0]),
    bodies: [
      html(item.content?.encoded),
      typed(item.atom?.content),
      html(item.description ?? item.dc?.descriptions?.[0]),
      typed(item.atom?.summary),
      html(item.itunes?.summary),
      ...mediaDescriptions(item),
    ],
    authors: item.dc?.creators ?? item.authors?.map(({ name, email }) => name ?? email),
    categories: item.categories?.map(({ name }) => name) ?? item.dc?.subjects,
    date: item.pubDate ?? item.dc?.dates?.[0] ?? item.atom?.updated,
  }));
}

function atomEntries(text: string): Entry[] {
  const feed = parseAtomFeed(text);
  const linkOf = (links: AtomFeed.Link<string>[] | undefined, wanted: string): string | undefined =>
    links?.find(({ rel = 'alternate' }) => rel === wanted)?.href;
  const self = linkOf(feed.links, 'self');
  return (feed.entries ?? []).map((entry) => ({
    id: entry.id,
    link: resolved(linkOf(entry.links, 'alternate'), [self, feed.xml?.base, entry.xml?.base]),
    title: typed(entry.title),
    bodies: [typed(entry.content), typed(entry.summary), ...mediaDescriptions(entry)],
    authors: (entry.authors ?? feed.authors)?.map(({ name }) => name),
    categories: entry.categories?.map(({ term }) => term),
    date: entry.published ?? entry.updated,
  }));
}

function jsonEntries(text: string): EntryResult[] {
  const document = JSON.parse(truncateDeepJson(text)) as Record<string, unknown>;
  // The library matches keys in any letter case.
  const itemsKey = Object.keys(document).find((key) => key.toLowerCase() === 'items') ?? 'items';
  const { [itemsKey]: rawItems, ...metadata } = document;
  // The library refuses a feed that has neither title nor items, though it is merely empty.
  const feed = parseJsonFeed({ ...metadata, title: 'Feed' });
  const isFeedConfidential = hasConfidentialLabel(metadata);
  // The library drops unknown fields and empty items, so each item is parsed alone to pair it with its raw fields.
  return [rawItems ?? []].flat().flatMap((rawItem: unknown): EntryResult[] => {
    if (exceedsJsonDepth(rawItem)) return ['too-deep'];
    const { items = [] } = parseJsonFeed({ version: metadata.version, title: 'Feed', items: [rawItem] });
    return items.map((item) => ({
      id: item.id,
      link: resolved(item.url ?? item.external_url, [feed.feed_url ?? feed.home_page_url]),
      title: plain(item.title),
      bodies: [html(item.content_html), plain(item.content_text), plain(item.summary)],
      authors: (item.authors ?? feed.authors)?.map(({ name }) => name),
      categories: item.tags,
      date: item.date_published ?? item.date_modified,
      confidential: isFeedConfidential || hasConfidentialLabel(rawItem),
    }));
  });
}

function typed(text: AtomFeed.Content | undefined): Wording {
  return { value: text?.value, html: /html/iu.test(text?.type ?? '') };
}

/** RSS does not say whether a title is HTML. A lone `<div>` is taken for its subject, and `&#8217;` for an escape. */
function rssTitle(title: string | undefined): Wording {
  return html(
    /<\/\w+>/u.test(title ?? '') ? title : title?.replace(/<|&(?!#?\w+;)/gu, (sign) => `&#${sign.charCodeAt(0)};`),
  );
}

function permalinkOf({ guid }: RssFeed.Item<string>): string | undefined {
  return guid?.isPermaLink === false ? undefined : webAddress(guid?.value ?? '')?.href;
}

/** Video sites put an entry's only text here. */
function mediaDescriptions({ media }: Pick<RssFeed.Item<string>, 'media'>): Wording[] {
  return [media, ...(media?.groups ?? [])].map((holder) => typed(holder?.description));
}

/** `bases` go from the outermost in. An absolute link, or one with no base, stays as written. */
function resolved(link: string | undefined, bases: readonly (string | undefined)[]): string | undefined {
  if (!link || URL.canParse(link)) return link;
  return [...bases, link].reduce((base, step) => (step && webAddress(step, base)?.href) || base, undefined) ?? link;
}
