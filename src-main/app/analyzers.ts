import type { Analyzer } from '../router/interface.ts';
import { ANALYST } from '../screen/analyst.ts';
import { ARCHITECT } from '../screen/architect.ts';
import { SUMMARY } from '../screen/summary.ts';
import { TRIAGE } from '../triage/analyzer.ts';
import { EXPLANATION } from '../triage/explanation.ts';

/** Every analyzer that the configuration may route or override. */
export const ANALYZERS: readonly Analyzer<unknown>[] = [TRIAGE, EXPLANATION, ANALYST, SUMMARY, ARCHITECT];
