import { randomInt } from 'node:crypto';
import { breakControlTokens } from './control-tokens.ts';
import { neutralise } from './neutralise.ts';

/** A closed list, so that outside text can never reach a fence's header. */
export type PartLabel = 'item' | 'source' | 'summary' | 'finding';

export interface Fenced {
  readonly nonce: string;
  /** What stands between the markers: the same on every call. */
  readonly body: string;
  readonly text: string;
}

/** Sixteen decimal digits, or 53 bits. Tokenizers group digits, so this costs half the tokens of a hexadecimal nonce. */
function createNonce(): string {
  return [randomInt(1e8), randomInt(1e8)].map((half) => String(half).padStart(8, '0')).join('');
}

export function fence(label: PartLabel, raw: string, controlTokens: readonly string[] = []): Fenced {
  const nonce = createNonce();
  const body = breakControlTokens(neutralise(raw), controlTokens);
  return { nonce, body, text: `<<<DATA label=${label} nonce=${nonce}>>>\n${body}\n<<<END nonce=${nonce}>>>` };
}
