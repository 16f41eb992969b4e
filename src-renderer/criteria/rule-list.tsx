import { PenLine, Plus, Trash2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { formatCriteria, parseCriteria } from '../../src-main/criteria/rules.ts';
import { RULE_EFFECTS, type Rule } from '../../src-main/domain/rule.ts';
import { openSheet } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { counted } from '../ui/format.ts';
import { RULE_EFFECT_STYLES } from '../ui/rule-effects.ts';

interface RuleRowProps {
  rule: Rule;
  onEdit: () => void;
  onRemove: () => void;
}

function RuleRow({ rule: { name, text, condition }, onEdit, onRemove }: RuleRowProps): ReactNode {
  return (
    <li className="row">
      <p className="grow" dir="auto">
        <b>{name}</b> {text !== name && <span className="rule-text">{text}</span>}
      </p>
      {condition && <span className="badge">Field rule, needs no model</span>}
      <Button look="quiet" icon={PenLine} aria-label={`Edit the rule ${name}`} onPress={onEdit} />
      <Button look="quiet" icon={Trash2} aria-label={`Remove the rule ${name}`} onPress={onRemove} />
    </li>
  );
}

/** Shows `criteria` parsed into rules. A correction rewrites them as a list. */
export function RuleList({
  criteria,
  onChange,
}: {
  criteria: string;
  onChange: (criteria: string) => void;
}): ReactNode {
  const { context, rules } = useMemo(() => parseCriteria(criteria), [criteria]);
  return (
    <section className="card stack rule-list" aria-label="Rules">
      <div className="row">
        <div className="grow">
          <h3>{rules.length > 0 ? `Read as ${counted(rules.length, 'rule')}` : 'No rules yet'}</h3>
          <span className="hint">
            Each item is checked against every rule. Changing one here rewrites the criteria as a list.
          </span>
        </div>
        <Button icon={Plus} onPress={() => openSheet({ kind: 'edit-rule', ruleIndex: null })}>
          Add a rule
        </Button>
      </div>
      {RULE_EFFECTS.filter((effect) => rules.some((rule) => rule.effect === effect)).map((effect) => {
        const { label, description, tone } = RULE_EFFECT_STYLES[effect];
        return (
          <div key={effect} className="rule-group" data-tone={tone}>
            <p className="small faint">
              <span className="eyebrow">{label}</span> {description}
            </p>
            <ul aria-label={label}>
              {rules.map(
                (rule, ruleIndex) =>
                  rule.effect === effect && (
                    <RuleRow
                      key={ruleIndex}
                      rule={rule}
                      onEdit={() => openSheet({ kind: 'edit-rule', ruleIndex })}
                      onRemove={() => onChange(formatCriteria({ context, rules: rules.toSpliced(ruleIndex, 1) }))}
                    />
                  ),
              )}
            </ul>
          </div>
        );
      })}
      {context.length > 0 && (
        <div className="rule-group">
          <p className="small faint">
            <span className="eyebrow">Context</span> Not a rule, but the model reads it
          </p>
          <p className="rule-text" dir="auto">
            {context.join('. ')}.
          </p>
        </div>
      )}
    </section>
  );
}
