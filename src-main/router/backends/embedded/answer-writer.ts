import { decidingField, type AnswerField } from '../answer-fields.ts';

/** The next tokens whose logits are wanted: those listed, or so many of the likeliest. */
export type Wanted<Token> = readonly Token[] | number;

/** A model that has been given its prompt. */
export interface Decoder<Token> {
  tokenize(text: string): Token[];
  detokenize(tokens: readonly Token[]): string;
  isControl(token: Token): boolean;
  /** Reads `tokens`, and gives the logits for the next one, best first. */
  next(tokens: readonly Token[], wanted: Wanted<Token>): Promise<Map<Token, number>>;
}

export interface Answer {
  readonly text: string;
  /** Only the tokens that the model chose. */
  readonly tokensOut: number;
  readonly certainty?: number;
}

/** Each matches as much of a value as has been written. Whatever follows has ended it. */
const STRING_BODY = /^(?:[^"\\\p{Cc}]|\\.?)*/u;
const NUMBER_BODY = /^ ?-?[\d.]*/u;
const NUMBER_TOKENS = 8;
/** To choose among where the likeliest token would end a string too soon. */
const CANDIDATES = 8;

/** No shorter than what `writeAnswer` feeds the model besides the tokens that it generates. */
export function fixedText(fields: readonly AnswerField[]): string {
  return fields.map((field) => `, "${field.name}": ${JSON.stringify(field.enum ?? 0.55)}`).join('');
}

/** No fewer than the tokens that `writeAnswer` generates, whatever its cap. */
export function mostChosen(fields: readonly AnswerField[]): number {
  const free = fields.filter((field) => !field.enum);
  return free.reduce(
    (sum, field) => sum + (field.type === 'string' ? (field.maxLength ?? Infinity) : NUMBER_TOKENS),
    0,
  );
}

/**
 * Answers a flat schema by walking it. Punctuation and names are fed in one batch with whatever comes next,
 * so the model spends a step only on a token that it has to choose, and the result is always JSON.
 */
export function writeAnswer<Token>(
  decoder: Decoder<Token>,
  fields: readonly AnswerField[],
  maxTokens: number,
): Promise<Answer> {
  return new AnswerWriter(decoder).write(fields, maxTokens);
}

class AnswerWriter<Token> {
  readonly #decoder: Decoder<Token>;
  /** What the model has yet to read: tokens that it chose, then text. */
  #unreadTokens: Token[] = [];
  #unreadText = '{';
  #chosen = 0;

  constructor(decoder: Decoder<Token>) {
    this.#decoder = decoder;
  }

  async write(fields: readonly AnswerField[], maxTokens: number): Promise<Answer> {
    const answer: Record<string, unknown> = {};
    let certainty: number | undefined;
    for (const [index, field] of fields.entries()) {
      this.#unreadText += `${index > 0 ? ', ' : ''}${JSON.stringify(field.name)}:`;
      if (field.enum) {
        const { value, share } = await this.#choose(field.enum);
        answer[field.name] = value;
        if (field === decidingField(fields)) certainty = share;
      } else if (field.type === 'string') {
        const later = fields.slice(index + 1);
        const sharers = 1 + later.filter((other) => other.type === 'string' && !other.enum).length;
        answer[field.name] = await this.#string(field, (maxTokens - this.#chosen - later.length) / sharers);
      } else if (field.name === 'confidence' && certainty !== undefined) {
        answer[field.name] = this.#feed(Number(certainty.toFixed(3)));
      } else {
        answer[field.name] = Number.parseFloat((await this.#generate(NUMBER_BODY, NUMBER_TOKENS)).text);
      }
    }
    return { text: JSON.stringify(answer), tokensOut: this.#chosen, certainty };
  }

  #feed(value: unknown): unknown {
    this.#unreadText += ` ${JSON.stringify(value)}`;
    return value;
  }

  #next(wanted: Wanted<Token>): Promise<Map<Token, number>> {
    const tokens = [...this.#unreadTokens, ...this.#decoder.tokenize(this.#unreadText)];
    this.#unreadTokens = [];
    this.#unreadText = '';
    this.#chosen += 1;
    return this.#decoder.next(tokens, wanted);
  }

  /** A string that reaches a limit ends after a whole word, with an ellipsis. */
  async #string({ minLength = 0, maxLength = Infinity }: AnswerField, maxTokens: number): Promise<string> {
    this.#unreadText += ' "';
    const written = await this.#generate(STRING_BODY, Math.min(maxTokens, maxLength), minLength, maxLength);
    this.#unreadText += '"';
    const value = unescape(written.text);
    if (value === '' || (written.ended && value.length <= maxLength)) return value.toWellFormed();
    const cut = value.slice(0, maxLength).replace(/\s+\S*$/u, '');
    return `${cut
      .slice(0, maxLength - 1)
      .toWellFormed()
      .replace(/\uFFFD+$/u, '')}…`;
  }

  /** Greedy, until the text leaves `body` or reaches a limit. */
  async #generate(
    body: RegExp,
    maxTokens: number,
    minLength = 0,
    maxLength = Infinity,
  ): Promise<{ text: string; ended: boolean }> {
    const tokens: Token[] = [];
    let text = '';
    const extend = (token: Token): { value: string; ended: boolean } => {
      if (this.#decoder.isControl(token)) return { value: text, ended: true };
      const whole = this.#decoder.detokenize([...tokens, token]);
      const value = body.exec(whole)?.[0] ?? '';
      return { value, ended: value.length < whole.length };
    };
    while (tokens.length + 1 <= maxTokens && text.length <= maxLength) {
      const token = (await this.#next(text.length < minLength ? CANDIDATES : 1)).keys().find((candidate) => {
        const { value, ended } = extend(candidate);
        return !ended || value.length >= minLength;
      });
      if (token === undefined) break;
      const { value, ended } = extend(token);
      if (ended) {
        this.#unreadText = value.slice(text.length);
        return { text: value, ended };
      }
      tokens.push(token);
      this.#unreadTokens = [token];
      text = value;
    }
    return { text, ended: false };
  }

  /** One step, unless values open with the same token: then it follows that token and chooses among those. */
  async #choose(values: readonly string[]): Promise<{ value: string; share: number }> {
    this.#unreadText += ' "';
    let paths = values.flatMap((value) =>
      spellings(value, values).map((spelling) => ({
        value,
        tokens: [...this.#decoder.tokenize(spelling), ...this.#decoder.tokenize('"')],
      })),
    );
    let share = 1;
    for (let depth = 0; ; depth += 1) {
      const byToken = Map.groupBy(
        paths.filter((path) => depth < path.tokens.length),
        (path) => path.tokens[depth] as Token,
      );
      const logits = [...(await this.#next([...byToken.keys()]))];
      const top = Math.max(...logits.map(([, logit]) => logit));
      // Tokens that lead to the same values are spellings of one choice.
      const choices = new Map<string, { token: Token; values: string[]; weight: number }>();
      for (const [token, logit] of logits) {
        const leadsTo = [...new Set(byToken.get(token)?.map((path) => path.value))];
        const choice = choices.get(leadsTo.join('\n')) ?? { token, values: leadsTo, weight: 0 };
        choice.weight += Math.exp(logit - top);
        choices.set(leadsTo.join('\n'), choice);
      }
      const best = choices.values().reduce((a, b) => (b.weight > a.weight ? b : a));
      share *= best.weight / choices.values().reduce((sum, choice) => sum + choice.weight, 0);
      paths = byToken.get(best.token) ?? [];
      this.#unreadTokens = [best.token];
      const [path] = paths;
      if (path && best.values.length === 1) {
        this.#unreadTokens = depth === 0 ? this.#decoder.tokenize(path.value) : path.tokens.slice(depth, -1);
        this.#unreadText = '"';
        return { value: path.value, share };
      }
    }
  }
}

/** The ways in which a model might begin to write `value`, less any that is another value. */
function spellings(value: string, values: readonly string[]): string[] {
  const cases = [value, value.toLowerCase(), value.charAt(0).toUpperCase() + value.slice(1)];
  return [...new Set(cases)]
    .filter((spelling) => spelling === value || !values.includes(spelling))
    .flatMap((spelling) => [spelling, ` ${spelling}`]);
}

/** Reads JSON's escapes, and drops a backslash that begins none. */
function unescape(written: string): string {
  return written.replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])?/gu, (escape, known?: string) =>
    known ? (JSON.parse(`"${escape}"`) as string) : '',
  );
}
