import { hash } from 'node:crypto';
import { fence, type Fenced, type PartLabel } from './fence.ts';
import { neutralise } from './neutralise.ts';

const NOT_A_STRING = 'Untrusted text is not a string: use render() for a model, or preview() for a person';

export interface Page {
  readonly text: string;
  /** Where the next page starts, or null at the end. */
  readonly next: number | null;
}

/**
 * Text from outside. It is an object because a branded string would still fit any template, and it declares no
 * `toString`, which would hide `String(text)` and `join` from the linter.
 */
export class UntrustedText {
  readonly #text: string;
  readonly confidential: boolean;

  constructor(text: string, confidential = false) {
    this.#text = text;
    this.confidential = confidential;
  }

  /** Skips empty parts. The result is confidential if any part is. */
  static join(parts: readonly UntrustedText[], separator: string): UntrustedText {
    const texts = parts.map((part) => part.#text).filter((text) => text !== '');
    return new UntrustedText(
      texts.join(separator),
      parts.some((part) => part.confidential),
    );
  }

  get length(): number {
    return this.#text.length;
  }

  /** The one way to a language model. */
  render(label: PartLabel, controlTokens: readonly string[] = []): Fenced {
    return fence(label, this.#text, controlTokens);
  }

  /** Neutralised plain text for a person, at most `limit` characters of it. */
  page(start: number, limit: number): Page {
    const [head, tail] = this.map((text) => text.slice(start)).splitAt(limit);
    return { text: neutralise(head.#text), next: tail.length > 0 ? start + head.length : null };
  }

  /** The opening of the text on one line, for a list or a message. */
  preview(limit: number): string {
    const { text, next } = this.map((whole) => whole.trimStart()).page(0, limit);
    return text.replace(/\s+/gu, ' ').trim() + (next === null ? '' : '…');
  }

  digest(): string {
    return hash('sha256', this.#text);
  }

  equals(other: UntrustedText): boolean {
    return this.#text === other.#text;
  }

  map(change: (text: string) => string): UntrustedText {
    return new UntrustedText(change(this.#text), this.confidential);
  }

  /** A number or a yes or no about the text, neither of which can carry an instruction. */
  measure<Result extends number | boolean>(ask: (text: string) => Result): Result {
    return ask(this.#text);
  }

  /** Splits at `index`, or just before it where that would halve a character. */
  splitAt(index: number): [head: UntrustedText, tail: UntrustedText] {
    const at = index > 1 && (this.#text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
    return [this.map((text) => text.slice(0, at)), this.map((text) => text.slice(at))];
  }

  /** Confidentiality can be added and never taken away. */
  confidentialIf(condition: boolean): UntrustedText {
    return new UntrustedText(this.#text, this.confidential || condition);
  }

  /** The escape hatch. The linter allows it only where text is stored, crosses to a child process or is exported. */
  dangerouslyReveal(): string {
    return this.#text;
  }

  [Symbol.toPrimitive](): never {
    throw new TypeError(NOT_A_STRING);
  }

  toJSON(): never {
    throw new TypeError(NOT_A_STRING);
  }
}
