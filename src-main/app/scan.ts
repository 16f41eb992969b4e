import { causeOf, WinnowError } from '../domain/errors.ts';
import { readableText } from '../domain/item.ts';
import { confidentialIf, recordOf, type ReadProblem, type SourceRecord } from '../domain/record.ts';
import { isReal, trustOf, type Finding, type Trust } from '../domain/screening.ts';
import { analyse } from '../screen/analyst.ts';
import { blanked } from '../screen/blank.ts';
import { UNSCREENABLE, type Screener } from '../screen/screener.ts';
import { summarise } from '../screen/summary.ts';
import { readInputs, type Input } from '../sources/read.ts';
import { maskSecrets } from '../untrusted/secrets.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import { labelByLocation } from './confidentiality.ts';
import { openScreener } from './screening.ts';
import type { Winnow } from './winnow.ts';

const EXCERPT_CHARACTERS = 600;
/** Masked before it is cut, so that the cut cannot leave half a secret that no pattern knows. */
const MASKED_CHARACTERS = 20_000;

/** What another program may know of one source. */
export interface Scanned {
  readonly record: SourceRecord;
  readonly trust: Trust;
  readonly findings: readonly Finding[];
  /** Fenced. Null for a malicious record. */
  readonly safeSummary: string | null;
  /** Why a deep scan fell back on an ordinary one. */
  readonly error: string | null;
}

export interface Scanning {
  readonly deep?: boolean;
  readonly confidential?: boolean;
  readonly signal: AbortSignal;
}

function excerptOf(record: SourceRecord): UntrustedText {
  const [head, tail] = readableText(record).splitAt(MASKED_CHARACTERS)[0].map(maskSecrets).splitAt(EXCERPT_CHARACTERS);
  return head.map((text) => text.trim() + (tail.length > 0 ? '…' : ''));
}

/** Without a model's `summary`, the summary is a cleaned excerpt. */
export function scanned(record: SourceRecord, findings: readonly Finding[], summary?: UntrustedText): Scanned {
  const trust = trustOf(findings);
  const safeSummary =
    trust === 'malicious' ? null : (summary ?? excerptOf(blanked(record, findings))).render('summary').text;
  return { record, trust, findings, safeSummary, error: null };
}

/** A record that could not be screened gets no row, since a row gives a trust. */
export function leftOut({ source }: SourceRecord): ReadProblem {
  return { source, line: null, cause: `A record was left out. ${UNSCREENABLE}` };
}

async function scannedDeeply(
  { router }: Winnow,
  screener: Screener,
  getRecord: () => SourceRecord,
  found: Finding[],
  signal: AbortSignal,
): Promise<Scanned> {
  const findings = [...found];
  let error: string | null = null;
  const unlessFailed = async <Result>(ask: () => Promise<Result>): Promise<Result | null> => {
    if (trustOf(findings) === 'malicious') return null;
    try {
      return await ask();
    } catch (failure) {
      if (!(failure instanceof WinnowError)) throw failure;
      error ??= causeOf(failure);
      return null;
    }
  };
  const raised = await unlessFailed(() => analyse(router.ask, getRecord(), findings, { signal }));
  if (raised) findings.push(raised);
  const summary = await unlessFailed(() => summarise(router.ask, blanked(getRecord(), findings), { signal }));
  const clean = summary && !(await screener.findingsIn(recordOf(summary, 'summary'))).some(isReal);
  return { ...scanned(getRecord(), findings, clean ? summary : undefined), error };
}

/** Screens records without storing them, and yields each in input order. Only a deep scan asks a model. */
export async function* scan(
  winnow: Winnow,
  inputs: readonly Input[],
  { deep, confidential = false, signal }: Scanning,
): AsyncGenerator<Scanned | ReadProblem> {
  const { startChild } = winnow;
  using screener = openScreener(winnow);
  for await (const { input, records, problems, feeds } of readInputs(inputs, { startChild, signal })) {
    const labelled = labelByLocation(winnow, input, records).map((record) => confidentialIf(record, confidential));
    const { screened, unscreenable } = await screener.screen(labelled);
    for (const [record, findings] of screened) {
      // A source can become confidential during the scan, so each request labels the record again.
      const getRecord = (): SourceRecord => labelByLocation(winnow, input, [record])[0] ?? record;
      yield deep ? await scannedDeeply(winnow, screener, getRecord, findings, signal) : scanned(record, findings);
    }
    yield* unscreenable.map(leftOut);
    yield* problems;
    if (feeds.length > 0) {
      const source = new UntrustedText('path' in input ? input.path : 'stdin');
      yield { source, line: null, cause: "A list of feeds is not scanned. Name each feed's address instead." };
    }
  }
}
