import type { KeyboardEvent, ReactNode } from 'react';
import { Menu, MenuItem } from 'react-aria-components';
import { parseCriteria } from '../../src-main/criteria/rules.ts';
import type { Rule } from '../../src-main/domain/rule.ts';
import type { Project, Verdict } from '../../src-preload/contract.ts';
import { api } from '../state/api.ts';
import { closeSheet } from '../state/workspace.ts';
import { counted } from '../ui/format.ts';
import { Sheet } from '../ui/layout.tsx';
import { QUEUE_LOOKS } from '../ui/queues.ts';
import { useDesk } from './desk-state.ts';
import { decide } from './desk-store.ts';

const MAX_DIGIT_KEY = 9;

interface RuleChoice {
  rule: Rule;
  verdict: Verdict;
}

/** A require rule rejects an item that fails it, and is the reason to accept only where there is no include rule. */
function listChoices(rules: readonly Rule[]): RuleChoice[] {
  const acceptingEffect = rules.some(({ effect }) => effect === 'include') ? 'include' : 'require';
  return [
    ...rules.filter(({ effect }) => effect === acceptingEffect).map((rule) => ({ rule, verdict: 'accept' as const })),
    ...rules.filter(({ effect }) => effect !== 'include').map((rule) => ({ rule, verdict: 'reject' as const })),
  ];
}

function applyChoice({ rule, verdict }: RuleChoice): void {
  closeSheet();
  decide(verdict, (items) => api.decide({ ...items, verdict, rule: rule.name }));
}

/** Decides the item under the cursor, or the selection, and records the rule that applies. */
export function RulePicker({ project }: { project: Project }): ReactNode {
  const selectedCount = useDesk((desk) => desk.selected.size);
  const choices = listChoices(parseCriteria(project.brief.criteria).rules);

  function handleDigit(event: KeyboardEvent): void {
    const choice = choices[Number(event.key) - 1];
    if (!choice) return;
    // Once the dialog has closed, the digit would also open a queue.
    event.stopPropagation();
    applyChoice(choice);
  }

  return (
    <Sheet
      title={`Which rule decides ${selectedCount > 1 ? `these ${counted(selectedCount, 'item')}` : 'this item'}?`}
      onClose={closeSheet}
    >
      <div onKeyDownCapture={handleDigit}>
        <Menu
          className="rule-picker"
          aria-label="Rules"
          autoFocus="first"
          escapeKeyBehavior="none"
          renderEmptyState={() => 'The criteria have no rules yet.'}
        >
          {choices.map((choice, index) => {
            const {
              rule: { name, text, effect },
              verdict,
            } = choice;
            const { name: queueName, icon: Icon } = QUEUE_LOOKS[verdict];
            return (
              <MenuItem
                key={index}
                className="option"
                data-tone={verdict}
                textValue={name}
                onAction={() => applyChoice(choice)}
              >
                <Icon className="toned" />
                <span className="verdict-name toned">{queueName}</span>
                <span className="grow clip">
                  {effect === 'require' && verdict === 'reject' && 'Does not meet '}
                  <bdi>{name}</bdi>
                  {text !== name && <bdi className="hint clip">{text}</bdi>}
                </span>
                {index < MAX_DIGIT_KEY && <kbd aria-hidden>{index + 1}</kbd>}
              </MenuItem>
            );
          })}
        </Menu>
      </div>
    </Sheet>
  );
}
