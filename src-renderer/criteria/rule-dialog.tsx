import { useState, type ReactNode } from 'react';
import { formatCriteria, parseCriteria } from '../../src-main/criteria/rules.ts';
import { RULE_EFFECTS, type Rule } from '../../src-main/domain/rule.ts';
import type { Project } from '../../src-preload/contract.ts';
import { FormDialog } from '../shell/form-dialog.tsx';
import { closeSheet } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { Choice, Field } from '../ui/fields.tsx';
import { SheetActions } from '../ui/layout.tsx';
import { RULE_EFFECT_STYLES } from '../ui/rule-effects.ts';
import { useDraft } from './drafts.ts';

type RuleInput = Omit<Rule, 'condition'>;

const EFFECT_OPTIONS = RULE_EFFECTS.map((effect) => [effect, RULE_EFFECT_STYLES[effect].label] as const);

/** A field rule that is named by its text gets an empty name, so that the name follows an edit of the text. */
function toRuleInput(rule: Rule | undefined): RuleInput {
  if (!rule) return { name: '', effect: 'include', text: '' };
  return { name: rule.condition && rule.name === rule.text ? '' : rule.name, effect: rule.effect, text: rule.text };
}

/** The reason why `input.name` would not survive formatting and parsing, if any. */
function validateName(input: RuleInput, otherRules: readonly Rule[]): string | undefined {
  const name = input.name.trim().replace(/\s+/gu, ' ');
  if (name === '' || input.text.trim() === '') return undefined;
  if (otherRules.some((rule) => rule.name.toLowerCase() === name.toLowerCase()))
    return `Another rule is named “${name}”.`;
  const [parsed] = parseCriteria(formatCriteria({ context: [], rules: [input] })).rules;
  return parsed?.name === name.normalize('NFC').replaceAll('’', "'")
    ? undefined
    : 'A name has at most six words, and no colon.';
}

/** Edits the rule at `ruleIndex` in the project's draft criteria, or adds one if that is null. */
export function RuleDialog({ project, ruleIndex }: { project: Project; ruleIndex: number | null }): ReactNode {
  const { brief, edit } = useDraft(project);
  const [{ context, rules }] = useState(() => parseCriteria(brief.criteria));
  const index = ruleIndex ?? rules.length;
  const initial = toRuleInput(rules[index]);
  const [input, setInput] = useState(initial);
  const isDirty = JSON.stringify(input) !== JSON.stringify(initial);
  const problem = validateName(input, rules.toSpliced(index, 1));

  function applyRule(): void {
    edit({
      criteria: formatCriteria({ context, rules: [...rules.slice(0, index), input, ...rules.slice(index + 1)] }),
    });
    closeSheet();
  }

  return (
    <FormDialog title={ruleIndex === null ? 'Add a rule' : 'Edit the rule'} isDirty={isDirty}>
      {(requestClose) => (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            applyRule();
          }}
        >
          <div className="columns">
            <Field
              label="Name"
              autoFocus
              hint="Labels the items that it decides."
              placeholder="Optional"
              value={input.name}
              onChange={(name) => setInput({ ...input, name })}
            />
            <Choice
              label="Effect"
              hint={`${RULE_EFFECT_STYLES[input.effect].description}.`}
              options={EFFECT_OPTIONS}
              value={input.effect}
              onChange={(effect) => setInput({ ...input, effect })}
            />
          </div>
          <Field
            label="Applies to"
            shape="lines"
            placeholder="questions about invoices or refunds"
            hint="Describe the items, or compare a field, as in year >= 2000."
            value={input.text}
            onChange={(text) => setInput({ ...input, text })}
          />
          <SheetActions problem={problem}>
            <Button onPress={requestClose}>Cancel</Button>
            <Button look="primary" type="submit" isDisabled={!isDirty || !input.text.trim() || problem !== undefined}>
              {ruleIndex === null ? 'Add' : 'Apply'}
            </Button>
          </SheetActions>
        </form>
      )}
    </FormDialog>
  );
}
