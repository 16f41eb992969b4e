import { parseCriteria } from '../criteria/rules.ts';
import { standingOf, type Evidence, type Standing } from '../decision/standing.ts';
import { causeOf, UsageError } from '../domain/errors.ts';
import type { ModelVerdict } from '../domain/judgement.ts';
import type { Brief } from '../domain/project.ts';
import { recordOf, type SourceRecord } from '../domain/record.ts';
import type { Rule } from '../domain/rule.ts';
import { trustOf, type Finding, type Trust } from '../domain/screening.ts';
import type { ChatMessage } from '../router/backend.ts';
import { AIBackendError, BackendUnreachable, ConfidentialRefused, type Asking } from '../router/interface.ts';
import { blanked } from '../screen/blank.ts';
import { TRIAGE } from '../triage/analyzer.ts';
import { buildScoringRequest, triage } from '../triage/triage.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { tidyBrief } from './projects.ts';
import { openScreener, secondOpinion } from './screening.ts';
import type { Winnow } from './winnow.ts';

export interface Trial {
  readonly text: string;
  readonly brief: Partial<Brief>;
  /** The window passes its project's label. */
  readonly confidential: boolean;
  readonly signal: AbortSignal;
}

export interface TrialResult {
  readonly record: SourceRecord;
  readonly rules: readonly Rule[];
  /** Always the model's own answer, weak or not. Without one, `error` says why. */
  readonly standing: Standing;
  readonly verdict: ModelVerdict | null;
  readonly trust: Trust;
  readonly findings: readonly Finding[];
  readonly tokensIn: number;
  readonly tokensOut: number;
  readonly seconds: number;
  /** Exactly what triage sent. Null where it sent nothing, as for a malicious text. */
  readonly request: string | null;
}

function prepare({ text, brief: written, confidential }: Trial): { brief: Brief; record: SourceRecord } {
  const brief = tidyBrief(written);
  if (brief.criteria === '') throw new UsageError('Write some criteria first: what to accept, and what to reject.');
  if (text.trim() === '') throw new UsageError('There is no text to try.');
  return { brief, record: recordOf(new UntrustedText(text, confidential), 'try') };
}

/** Requests about one text differ only in their last message, so the others are printed once. */
function formatRequests([first = [], ...others]: readonly (readonly ChatMessage[])[]): string {
  return [...first, ...others.flatMap((messages) => messages.slice(-1))]
    .map(({ role, content }) => `--- ${role} ---\n${content}`)
    .join('\n\n');
}

/** The request for a text as it would be with nothing flagged, in plain text. Nothing is screened or sent. */
export function requestFor(winnow: Winnow, trial: Trial): string {
  const { brief, record } = prepare(trial);
  return formatRequests(winnow.router.draft(buildScoringRequest(brief, record, trial)));
}

/** Screens one text and asks the model about it. Only the ledger remembers it. */
export async function tryText(winnow: Winnow, trial: Trial): Promise<TrialResult> {
  const { brief, record } = prepare(trial);
  const since = performance.now();
  const cost = { tokensIn: 0, tokensOut: 0 };
  const requests: (readonly ChatMessage[])[] = [];
  const asking: Asking = {
    signal: trial.signal,
    remember: false,
    onSend({ analyzer }, messages) {
      if (analyzer === TRIAGE.name) requests.push(messages);
    },
    onReply({ tokensIn, tokensOut }) {
      cost.tokensIn += tokensIn;
      cost.tokensOut += tokensOut;
    },
  };
  winnow.router.retryNow();
  using screener = openScreener(winnow);
  const findings = await screener.findingsIn(record);
  const raised = await secondOpinion(winnow, record, findings, asking);
  if (raised) findings.push(raised);
  const trust = trustOf(findings);
  const sent = trust === 'malicious' ? null : blanked(record, findings);

  let verdict: ModelVerdict | null = null;
  let causes: Pick<Evidence, 'failure' | 'heldBack'> = { failure: null, heldBack: null };
  try {
    verdict = sent && (await triage(winnow.router.score, brief, sent, asking));
  } catch (error) {
    const failed = error instanceof AIBackendError;
    if (!failed && !(error instanceof ConfidentialRefused || error instanceof BackendUnreachable)) throw error;
    const cause = causeOf(error);
    causes = { failure: failed ? cause : null, heldBack: cause };
  }
  winnow.events.emit('changed');
  const unchecked = verdict && { ...verdict, weak: false };
  const standing = standingOf({
    ...causes,
    trust,
    verdict: unchecked,
    decision: null,
    decisionRule: null,
    fieldOutcome: { verdict: null, rule: null },
    prediction: null,
    audit: null,
    learnerFiles: false,
  });
  return {
    record,
    rules: parseCriteria(brief.criteria).rules,
    standing,
    verdict,
    trust,
    findings,
    request: formatRequests(requests) || null,
    ...cost,
    seconds: (performance.now() - since) / 1000,
  };
}
