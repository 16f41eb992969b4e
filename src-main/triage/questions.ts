import type { Example } from '../router/interface.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';

/** The calibration's constants were fitted on this wording and these examples. Refit them after any change. */
export function formatQuestion(ruleText: string): string {
  return `Is the item above one of these: ${ruleText}?`;
}

/** A small model overlooks entries of a longer list, so such a list is asked about in parts. */
const MAX_LIST_LENGTH = 6;
const PART_LENGTH = 4;
/** A longer entry is a clause, which may qualify the entries before it. */
const MAX_ENTRY_WORDS = 6;
/** The start of a list's first entry that holds for every entry: "requests about". */
const LIST_HEAD = /^.*\b(?:about|on|regarding|concerning|related to) /iu;
const QUALIFIER = /[();:]|\b(?:not|no|but|except|unless|only|without|if|when|where|that|which|who)\b/iu;

/** The texts to ask about for one rule. It applies if any of them does. Only a plain "a, b, …, or z" list is split. */
export function splitAlternatives(ruleText: string): string[] {
  const [first = '', ...others] = ruleText.split(', ');
  const head = LIST_HEAD.exec(first)?.[0] ?? '';
  const entries = [first.slice(head.length), ...others.map((entry) => entry.replace(/^or /u, ''))];
  const isPlainList =
    /(?:^| )or /u.test(others.at(-1) ?? '') &&
    entries.every((entry) => entry.split(' ').length <= MAX_ENTRY_WORDS && !QUALIFIER.test(entry));
  if (!isPlainList || entries.length <= MAX_LIST_LENGTH) return [ruleText];
  const partCount = Math.ceil(entries.length / PART_LENGTH);
  const parts = Map.groupBy(entries, (_, index) => Math.floor((index * partCount) / entries.length));
  return [...parts.values()].map((part) => `${head}${part.slice(0, -1).join(', ')} or ${part.at(-1)}`);
}

const PARCEL_RULE = 'messages where a parcel is late, lost or damaged, or where the wrong goods were sent';

/**
 * The examples ask about subjects that are not in the criteria. Without them a small model answers whether the item
 * is accepted, whatever it is asked. Without the near misses it says Yes to anything on the rule's topic.
 */
export const EXAMPLES: readonly Example[] = (
  [
    [
      'anyone know how long a whole cauliflower takes in the oven',
      'questions about gardening, cooking or home repair',
      'Yes',
    ],
    ['Why did you charge me so much for delivery? I want that money back.', PARCEL_RULE, 'No'],
    ['It has been 3 weeks and still nothing.', PARCEL_RULE, 'Yes'],
    ['I need help, the courier says I must sign for my order. Is that right?', PARCEL_RULE, 'No'],
    ['We surveyed 300 nurses about their sleep.', 'studies that test a drug for insomnia', 'No'],
  ] as const
).map(([item, ruleText, answer]) => ({
  parts: [
    { label: 'item', text: new UntrustedText(item) },
    { label: 'source', text: new UntrustedText('File: items.jsonl') },
  ],
  suffix: formatQuestion(ruleText),
  reply: `{"answer": "${answer}"}`,
}));
