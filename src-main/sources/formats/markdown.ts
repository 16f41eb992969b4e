import { setsConfidential } from '../../domain/confidential-label.ts';
import type { HiddenText } from '../../domain/record.ts';
import type { Draft, Format, SourceFile } from '../format.ts';

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n){0,20}["']?[\w .?-]+["']?[:=])([^]*?)\n\1[ \t]*(?:\n|$)/u;
const SETTING = /^["']?([\w-][\w -]*)["']?[:=](.*(?:\n[ \t-].*)*)/gmu;
const HEADING = /^\s*(?:#{1,6}[ \t](.+)|(\S.*)\n=+[ \t]*(?:\n|$))/u;
/** Code is matched so as to be passed over: a comment inside it is shown. */
const CODE_OR_COMMENT = /^(```|~~~)[^]*?(?:^\1|(?![^]))|`[^`\n]+`|<!--([^]*?)(-->|(?![^]))/gmu;

export const markdown: Format = {
  extensions: ['.md', '.markdown', '.mdown', '.mdx'],
  recognises: ({ text }) => FRONT_MATTER.test(text),
  read: (file) => (file.text.trim() === '' ? [] : [readMarkdown(file)]),
};

function readMarkdown(file: SourceFile): Draft {
  const [frontMatter = '', , written = ''] = FRONT_MATTER.exec(file.text) ?? [];
  const settings = [...written.matchAll(SETTING)].map(([, key = '', value = '']) => ({
    key: key.trim(),
    value: unquoteValue(value),
  }));
  const valuesOf = (name: string): string[] =>
    settings.filter(({ key }) => key.toLowerCase() === name).map(({ value }) => value);

  const hidden: HiddenText<string>[] = [];
  const text = file.text
    .slice(frontMatter.length)
    .replace(CODE_OR_COMMENT, (match, _, comment?: string, end?: string) => {
      if (!end) return match;
      if (comment?.trim()) hidden.push({ how: 'comment', text: comment });
      return '';
    });
  const heading = HEADING.exec(text);
  const stray = written.replace(SETTING, '').trim();
  if (stray) hidden.push({ how: 'not-displayed', text: stray });

  return {
    ownId: valuesOf('id')[0] || file.name,
    title: valuesOf('title')[0] || heading?.[1] || heading?.[2],
    text,
    hidden,
    fields: Object.fromEntries(settings.map(({ key, value }) => [key, value])),
    confidential: [...settings, ...listNestedSettings(written)].some(({ key, value }) => setsConfidential(key, value)),
  };
}

function unquoteValue(value: string): string {
  return value.trim().replace(/^(["'])(.*)\1$/u, '$2');
}

/** The single-line settings of `frontMatter` at any depth, including those in inline tables. */
function listNestedSettings(frontMatter: string): { key: string; value: string }[] {
  return frontMatter.split(/[\n{},]/u).flatMap((segment) => {
    const [, key, value = ''] = /^([^:=]+)[:=](.*)/u.exec(segment) ?? [];
    return key === undefined ? [] : [{ key, value: unquoteValue(value) }];
  });
}
