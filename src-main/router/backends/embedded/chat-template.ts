import { Template } from '@huggingface/jinja';
import { WinnowError } from '../../../domain/errors.ts';
import type { ChatMessage } from '../../backend.ts';

export interface Vocabulary<Token> {
  readonly template: string;
  readonly controlTokens: readonly string[];
  readonly bos: string;
  readonly eos: string;
  /** Whether a prompt must open with `bos`. */
  readonly needsBos: boolean;
  /** `continuation` follows other text, so it gets no leading space of the tokenizer's own. */
  tokenize(text: string, as: 'control' | 'text' | 'continuation'): Token[];
}

/** The template sees only these stand-ins, so no message can steer it or be mistaken for a part of it. */
const slot = (index: number): string => `\u{E000}${index}\u{E001}`;
const SLOT = /\u{E000}(\d+)\u{E001}/gu;

/** Some templates write today's date into the system text, which would move every score from day to day. */
const DATE_CALL = /strftime_now\([^)]*\)/gu;
const FIXED_DATE = '"01 January 2026"';

/** Turns messages into tokens by the model's own template. Only the template's text can yield a control token. */
export class ChatTemplate<Token> {
  readonly #vocabulary: Vocabulary<Token>;
  readonly #template: Template;
  readonly #control: RegExp;

  constructor(vocabulary: Vocabulary<Token>) {
    this.#vocabulary = vocabulary;
    this.#template = new Template(vocabulary.template.replaceAll(DATE_CALL, FIXED_DATE));
    const longestFirst = vocabulary.controlTokens.toSorted((a, b) => b.length - a.length);
    this.#control = new RegExp(`(${longestFirst.map((token) => RegExp.escape(token)).join('|') || '(?!)'})`, 'u');
  }

  prompt(messages: readonly ChatMessage[]): Token[] {
    const slots = messages.map(({ role }, index) => ({ role, content: slot(index) }));
    const frame = this.#render(slots, slots.length) ?? this.#render(withoutSystemRole(slots), slots.length);
    if (frame === null) throw new WinnowError('Its chat template loses or refuses a part of the request.');
    return frame.split(this.#control).flatMap((piece, index) => {
      if (index % 2 === 1) return this.#vocabulary.tokenize(piece, 'control');
      return this.plain(
        piece.replace(SLOT, (_, at: string) => messages[Number(at)]?.content ?? ''),
        'text',
      );
    });
  }

  /** Tokenises across a cut in each control token, since a tokenizer parses some of them whatever it is told. */
  plain(text: string, as: 'text' | 'continuation'): Token[] {
    const pieces: string[] = [];
    let rest = text;
    for (let found = this.#control.exec(rest); found; found = this.#control.exec(rest)) {
      const [first = ''] = found[0];
      pieces.push(rest.slice(0, found.index + first.length));
      rest = rest.slice(found.index + first.length);
    }
    return [...pieces, rest].flatMap((piece, index) =>
      this.#vocabulary.tokenize(piece, index === 0 ? as : 'continuation'),
    );
  }

  #render(messages: readonly ChatMessage[], slotCount: number): string | null {
    const { bos, eos, needsBos } = this.#vocabulary;
    let frame: string;
    try {
      frame = this.#template.render({
        messages,
        add_generation_prompt: true,
        enable_thinking: false,
        bos_token: bos,
        eos_token: eos,
      });
    } catch {
      return null;
    }
    if (new Set(frame.match(SLOT)).size < slotCount) return null;
    // Some reasoning models' templates open a thought whatever they are told.
    if (/<think>\s*$/u.test(frame)) frame += '\n</think>\n\n';
    return needsBos && !frame.startsWith(bos) ? bos + frame : frame;
  }
}

/** For templates that know no system role: the system text opens the first user turn. */
function withoutSystemRole(messages: readonly ChatMessage[]): readonly ChatMessage[] {
  const [system, first, ...rest] = messages;
  if (system?.role !== 'system' || !first) return messages;
  return [{ role: first.role, content: `${system.content}\n\n${first.content}` }, ...rest];
}
