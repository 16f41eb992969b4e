import { UsageError } from '../domain/errors.ts';
import { RULE_EFFECTS, type ParsedCriteria, type Rule } from '../domain/rule.ts';
import * as cues from './cues.ts';
import { parseCondition } from './field-conditions.ts';
import { parseSegments, type Segment } from './segments.ts';

const MAX_DERIVED_NAME_WORDS = 4;
const MAX_NAME_WORDS = 6;

/** "Everything else, including fees" is a rule about fees, and "and posts about anything else" adds nothing. */
const OPENING_REST = new RegExp(`^${cues.THE_REST}[,:( ]+(?:including|such as|especially|like|e\\.g\\.)[,:]? `, 'iu');
const CLOSING_REST = /,? (?:and|or) (?:\p{L}+ (?:about|on) )?(?:any|every)thing else$/iu;
const GENERIC_OPENING =
  /^(?:(?:messages?|e?-?mails?|posts?|items?|papers?|stud(?:y|ies)|articles?|tickets?|those|it|anything) (?:that|which|where|who|whose|in which|about|on|must|is|are) )?(?:(?:the|an?|are|is|be|only|if|it|they|tells? me) )*/iu;
const DANGLING_WORDS =
  /(?: (?:an?|only|one|how|if|it|me|the|and|or|of|to|in|on|at|by|for|from|with|about|that|which|who|where|is|are))+$/iu;

function deriveName(text: string): string {
  const [phrase = ''] = text.replace(GENERIC_OPENING, '').split(/[,:;(](?!\d)| (?:that|which|who|where|such as) /iu);
  const name = phrase.trim().split(' ').slice(0, MAX_DERIVED_NAME_WORDS).join(' ').replace(DANGLING_WORDS, '');
  return name.replaceAll(':', '.') || 'rule';
}

function isRuleSegment(segment: Segment): segment is Segment & Pick<Rule, 'effect'> {
  return segment.effect !== 'context' && segment.effect !== 'doubt';
}

let lastParsed: { criteria: string; parsed: ParsedCriteria } | undefined;

/** Reads criteria as named rules. Where they hold nothing but context, that context is the one include rule. */
export function parseCriteria(criteria: string): ParsedCriteria {
  // It is called for every item of a project, with the same text.
  if (lastParsed?.criteria !== criteria) lastParsed = { criteria, parsed: parseUncached(criteria) };
  return lastParsed.parsed;
}

function parseUncached(criteria: string): ParsedCriteria {
  let segments = parseSegments(criteria);
  if (!segments.some(isRuleSegment) && criteria.trim() !== '')
    segments = [{ text: criteria.trim().replace(/\s+/gu, ' ').replace(/\.$/u, ''), effect: 'include' }];
  const usedNames = new Set<string>();
  const rules = segments.filter(isRuleSegment).map(({ name: label, effect, text: rawText }): Rule => {
    const text = label === undefined ? rawText.replace(OPENING_REST, '').replace(CLOSING_REST, '') : rawText;
    const condition = parseCondition(text);
    const baseName = label ?? (condition ? text.replaceAll(':', '.') : deriveName(text));
    let name = baseName;
    for (let suffix = 2; usedNames.has(name.toLowerCase()); suffix++) name = `${baseName}-${suffix}`;
    usedNames.add(name.toLowerCase());
    return { name, effect, text, condition };
  });
  return { context: segments.filter((segment) => !isRuleSegment(segment)).map(({ text }) => text), rules };
}

/** Writes criteria as a list that `parseCriteria` reads back as the same rules. Rules with no text are left out. */
export function formatCriteria({
  context,
  rules,
}: Pick<ParsedCriteria, 'context'> & { rules: readonly Omit<Rule, 'condition'>[] }): string {
  const formatEntry = ({ name, text }: Omit<Rule, 'condition'>): string => {
    const line = text.replace(/\s+/gu, ' ').trim();
    const label = name.replaceAll(':', ' ').trim().split(/\s+/u).slice(0, MAX_NAME_WORDS).join(' ');
    return parseCondition(line) && ['', line].includes(label) ? `- ${line}` : `- ${label || deriveName(line)}: ${line}`;
  };
  const lists = RULE_EFFECTS.flatMap((effect) => {
    const entries = rules.filter((rule) => rule.effect === effect && rule.text.trim() !== '').map(formatEntry);
    return entries.length > 0 ? [`${effect.charAt(0).toUpperCase()}${effect.slice(1)}:`, ...entries] : [];
  });
  const isContext = (sentence: string): boolean => !parseSegments(sentence).some(isRuleSegment);
  return [...context.map((text) => (isContext(text) ? `${text}.` : `Context: ${text}.`)), ...lists].join('\n');
}

/** Finds a rule by `name`, ignoring case. Throws `UsageError` with the names that exist. */
export function findRule(rules: readonly Rule[], name: string): Rule {
  const rule = rules.find((candidate) => candidate.name.toLowerCase() === name.trim().toLowerCase());
  if (rule) return rule;
  const names = rules.map((candidate) => `"${candidate.name}"`).join(', ');
  throw new UsageError(`The criteria have no rule named "${name}". Their rules are: ${names || 'none'}.`);
}
