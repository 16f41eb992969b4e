import { decodeWords, type Address, type Email } from 'postal-mime';
import { errorCode, WinnowError } from '../../domain/errors.ts';
import type { HiddenText, Link } from '../../domain/record.ts';
import type { Draft } from '../format.ts';
import { stripPadding } from '../html/lines.ts';
import { readHtml } from '../html/read-html.ts';
import { unsaid } from '../html/unsaid.ts';
import { MAX_FORWARD_DEPTH, MAX_LINKS } from '../limits.ts';
import { dateOf, headerBlock } from './headers.ts';
import { isForwarded, parseMail, type SizedAttachment } from './parse-mail.ts';

interface Body {
  readonly text: string;
  readonly hidden: readonly HiddenText<string>[];
  readonly links: readonly Link[];
}

interface Message extends Body {
  readonly email: Email;
  readonly attachments: readonly SizedAttachment[];
}

const MAIL_HEADER = /^(?:from|to|subject|date|message-id|received|content-type)$/u;
const NOT_MAIL = 'This has no mail headers. Save the message again as .eml, or name the file .txt if it is text.';
const TOO_INTRICATE = 'This mail is past the limit on parts, nesting or header size. Save its text as a .txt file.';

/** One mail as a record. `fallbackId` serves where it has no Message-ID. */
export async function readMessage(bytes: Uint8Array, fallbackId: string): Promise<Draft> {
  const { email, text, hidden, links, attachments } = await withForwarded(bytes, 0);
  if (!email.headers.some(({ key }) => MAIL_HEADER.test(key))) throw new WinnowError(NOT_MAIL);
  return {
    ownId: email.messageId?.replace(/^<([^>]*)>.*/su, '$1') || fallbackId,
    sender: senderOf(email),
    title: email.subject,
    text,
    hidden,
    fields: {
      date: email.date,
      to: email.to?.flatMap(spell),
      cc: email.cc?.flatMap(spell),
      bcc: email.bcc?.flatMap(spell),
      list_id: email.headers.find(({ key }) => key === 'list-id')?.value,
      attachments: attachments.map((part) => ({ name: part.filename, type: part.mimeType, bytes: part.bytes })),
      links: links.length > 0 ? links.slice(0, MAX_LINKS) : undefined,
    },
    confidential: true,
    date: dateOf(headerBlock(bytes)),
    // Sending a view to another process can send the whole buffer behind it.
    original: { kind: 'mail', bytes: bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes) },
  };
}

/** Each forwarded message is parsed apart, so that the styles of one cannot hide the text of another. */
async function withForwarded(bytes: Uint8Array, depth: number): Promise<Message> {
  if (depth > MAX_FORWARD_DEPTH) throw new WinnowError(TOO_INTRICATE);
  const email = await parseMail(bytes).catch((error: unknown) => {
    throw errorCode(error)?.startsWith('EMAX') ? new WinnowError(TOO_INTRICATE) : error;
  });
  const messages: Message[] = [{ ...bodyOf(email), email, attachments: email.attachments }];
  for (const { content } of email.attachments.filter(isForwarded)) {
    const inner = await withForwarded(new Uint8Array(content as ArrayBuffer), depth + 1);
    const heading = `From: ${senderOf(inner.email)}\nSubject: ${inner.email.subject ?? ''}`;
    messages.push({ ...inner, text: `---------- Forwarded message ----------\n${heading}\n\n${inner.text}` });
  }
  return {
    email,
    text: messages.map(({ text }) => text.trim()).join('\n\n'),
    hidden: messages.flatMap(({ hidden }) => hidden),
    links: messages.flatMap(({ links }) => links),
    attachments: messages.flatMap(({ attachments }) => attachments),
  };
}

/** Mail programs show the HTML part, and the plain one is often a stub. */
function bodyOf({ html, text = '', subject = '' }: Email): Body {
  const plain = stripPadding(text);
  if (!html) return { text: plain, hidden: [], links: [] };
  const page = readHtml(html);
  const shown = page.text || plain;
  const known = [subject, shown, ...page.hidden.map((piece) => piece.text)].join('\n');
  const unseen = unsaid(`${page.title}\n\n${plain}`, known);
  const hidden: Body['hidden'] = unseen ? [...page.hidden, { how: 'not-displayed', text: unseen }] : page.hidden;
  return { text: shown, hidden, links: page.links };
}

function senderOf({ headers }: Email): string {
  return decodeWords(headers.find(({ key }) => key === 'from')?.value ?? '');
}

function spell(address: Address): string[] {
  return (address.group ?? [address]).map(({ name, address: at }) => (name && at ? `${name} <${at}>` : at || name));
}
