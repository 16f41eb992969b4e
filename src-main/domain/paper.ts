import { UntrustedText } from '../untrusted/untrusted-text.ts';
import type { SourceRecord } from './record.ts';

/** Digests of what identifies a paper. A record that is no paper has none. */
export type PaperKeys = Partial<Record<'doi' | 'pmid' | 'title', string>>;

/** Field names in lower case, with only their letters: from RIS, PubMed and the databases' own tables. */
export const DOI_FIELD = /^(?:doi|do|di|doi(?:url|link)|articledoi)$/u;
export const PMID_FIELD = /^(?:pmid|pubmedid|pubmed|pm)$/u;
export const YEAR_FIELD = /^(?:year|py|pubyear|publicationyear|yearpublished|publishedyear|jahr|année|año)$/u;
const KEY_FIELD = new RegExp([DOI_FIELD, PMID_FIELD, YEAR_FIELD].map(({ source }) => source).join('|'), 'u');
/** Shorter titles, such as "Editorial" or "Reply to the editor", are shared by different papers. */
const LEAST_TITLE_LETTERS = 20;

/** What Scopus and others write in place of an abstract. */
const NO_ABSTRACT = /^\[?no abstract(?: is)?(?: available)?\.?\]?\.?$/iu;

export function isFieldNamed(field: string, name: RegExp): boolean {
  return name.test(field.toLowerCase().replace(/\P{L}/gu, ''));
}

/** The first value of that shape in a field of that name. Empty where there is none. */
function valueIn(fields: UntrustedText, name: RegExp, shape: RegExp): UntrustedText {
  return fields.map(
    (json) =>
      Object.entries(JSON.parse(json) as object)
        .filter(([field]) => isFieldNamed(field, name))
        .map(([, value]) => shape.exec(String(value).toLowerCase().replaceAll('%2f', '/'))?.[0])
        .find(Boolean) ?? '',
  );
}

/** Without case, accents, markup or punctuation, in which databases differ. */
function plainTitle(title: string): string {
  return title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/<\/?(?:i|b|em|su[bp])>|[^\p{L}\p{N}]/gu, '');
}

function hasKeyField(json: string): boolean {
  return Object.keys(JSON.parse(json) as object).some((field) => isFieldNamed(field, KEY_FIELD));
}

export function paperKeys({ title, fields, original }: SourceRecord): PaperKeys {
  if (original?.kind === 'mail' || !fields.measure(hasKeyField)) return {};
  const doi = valueIn(fields, DOI_FIELD, /10\.\d{4,9}\/\S*[^\s.,;]/u);
  const pmid = valueIn(fields, PMID_FIELD, /[1-9]\d{0,8}/u);
  const year = valueIn(fields, YEAR_FIELD, /\b(?:1[5-9]|20)\d\d\b/u);
  const plain = title.map(plainTitle);
  return {
    ...(doi.length > 0 && { doi: doi.digest() }),
    ...(pmid.length > 0 && { pmid: pmid.digest() }),
    ...(year.length > 0 &&
      plain.length >= LEAST_TITLE_LETTERS && { title: UntrustedText.join([year, plain], ' ').digest() }),
  };
}

export function hasBody({ title, text }: Pick<SourceRecord, 'title' | 'text'>): boolean {
  return text.length > 0 && !text.equals(title) && !text.measure((written) => NO_ABSTRACT.test(written));
}

export function isPaper({ fields }: SourceRecord): boolean {
  return fields.measure((json) => /"(?:doi|pmid|authors|journal|(?:publication.?)?year)":/iu.test(json));
}

/** A paper that can be judged only by its title. */
export function lacksAbstract(record: SourceRecord): boolean {
  return !hasBody(record) && isPaper(record);
}
