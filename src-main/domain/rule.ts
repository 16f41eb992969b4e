/** Accept needs any one `include` rule (if there are any), every `require` rule and no `exclude` rule. */
export const RULE_EFFECTS = ['include', 'require', 'exclude'] as const;
export type RuleEffect = (typeof RULE_EFFECTS)[number];

export type FieldOperator = '=' | '!=' | '<' | '<=' | '>' | '>=' | 'contains';

/** An exact comparison of one field of a record, such as `year >= 2000`. */
export interface FieldCondition {
  readonly field: string;
  readonly operator: FieldOperator;
  readonly value: string;
}

export interface Rule {
  /** Unique within the criteria, ignoring case. */
  readonly name: string;
  readonly effect: RuleEffect;
  readonly text: string;
  /** Set for a field rule, which needs no model. */
  readonly condition: FieldCondition | null;
}

/** The model's raw log-odds that a rule applies to an item. */
export interface RuleScore extends Pick<Rule, 'name' | 'effect'> {
  readonly logOdds: number;
}

/** A span of a record's title or text, in UTF-16 offsets. */
export interface Passage {
  readonly place: 'title' | 'text';
  readonly start: number;
  readonly end: number;
}

export interface ParsedCriteria {
  /** Sentences that are not rules, such as who the owner is. The model reads them with the rules. */
  readonly context: readonly string[];
  readonly rules: readonly Rule[];
}
