import { MAX_JSON_DEPTH } from './limits.ts';

export const JSON_DEPTH_ERROR: string = `nested deeper than the limit of ${MAX_JSON_DEPTH} levels. Flatten its fields.`;

/** Exceeds MAX_JSON_DEPTH by more than any wrapper's depth, so a truncated record still fails `exceedsJsonDepth`. */
const TRUNCATION_DEPTH = 2 * MAX_JSON_DEPTH;

/** Whether `value` has more than `maxDepth` levels of arrays and objects, itself included. */
export function exceedsJsonDepth(value: unknown, maxDepth: number = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || value === null || JSON.isRawJSON(value)) return false;
  return maxDepth === 0 || Object.values(value).some((child) => exceedsJsonDepth(child, maxDepth - 1));
}

/**
 * Empties the arrays and objects at TRUNCATION_DEPTH in JSON or JSON5 `text`, and preserves line numbers. Revivers
 * recurse, so one deep record would otherwise overflow the stack and fail the whole document.
 */
export function truncateDeepJson(text: string): string {
  const tokens = /["'[\]{}]|\/[/*]/gu;
  const segments: string[] = [];
  let [depth, segmentStart] = [0, 0];
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { 0: token, index } = match;
    if (token === '[' || token === '{') {
      if (++depth !== TRUNCATION_DEPTH) continue;
      segments.push(text.slice(segmentStart, index + 1));
      segmentStart = index + 1;
    } else if (token === ']' || token === '}') {
      if (depth-- !== TRUNCATION_DEPTH) continue;
      segments.push(text.slice(segmentStart, index).replace(/[^\n]+/gu, ''));
      segmentStart = index;
    } else {
      tokens.lastIndex = findTokenEnd(text, token, tokens.lastIndex);
    }
  }
  return segments.join('') + text.slice(segmentStart);
}

/** The index after the string or comment that `opener` starts. `start` is the index after `opener`. */
function findTokenEnd(text: string, opener: string, start: number): number {
  const closer = opener === '//' ? '\n' : opener === '/*' ? '*/' : opener;
  for (let index = start; index < text.length; index++) {
    if (text[index] === '\\' && closer === opener) index++;
    else if (text.startsWith(closer, index)) return index + closer.length;
  }
  return text.length;
}
