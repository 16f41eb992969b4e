import type { RuleEffect } from '../../src-main/domain/rule.ts';
import type { Queue } from '../../src-preload/contract.ts';

export const RULE_EFFECT_STYLES: Record<RuleEffect, { label: string; description: string; tone: Queue }> = {
  include: { label: 'Include', description: 'Accept needs any one of these', tone: 'accept' },
  require: { label: 'Require', description: 'Accept needs all of these', tone: 'waiting' },
  exclude: { label: 'Exclude', description: 'Any one of these rejects', tone: 'reject' },
};
