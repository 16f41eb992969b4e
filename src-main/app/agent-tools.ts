import { randomUUID } from 'node:crypto';
import { UsageError } from '../domain/errors.ts';
import { shownId } from '../domain/item.ts';
import { recordOf, type ReadProblem } from '../domain/record.ts';
import { FINDING_LABEL, isReal } from '../domain/screening.ts';
import type { Cells } from '../output/cells.ts';
import { blanked } from '../screen/blank.ts';
import { maskSecrets } from '../untrusted/secrets.ts';
import { UntrustedText } from '../untrusted/untrusted-text.ts';
import type { Admitted, AgentAccess } from './agent-access.ts';
import { Leanings } from './leanings.ts';
import { createProject } from './projects.ts';
import { review } from './review.ts';
import { runProject } from './run.ts';
import { leftOut, scanned, type Scanned } from './scan.ts';
import { openScreener } from './screening.ts';
import { vetFolder } from './vet.ts';
import type { Winnow } from './winnow.ts';

export interface Subject {
  readonly text?: string;
  readonly path?: string;
}

const TEXT_SOURCE = 'text';
const PROVENANCE_CHARACTERS = 300;

function provenance(text: UntrustedText): string {
  return text.map(maskSecrets).splitAt(PROVENANCE_CHARACTERS)[0].render('source').text;
}

/** The per-source contract, in which every string from outside is fenced. */
function contract({ record, trust, findings, safeSummary }: Scanned): Cells {
  return {
    id: provenance(shownId(record)),
    source: provenance(blanked(record, findings).source),
    trust,
    injection_findings: findings.map(({ family, severity, what, snippet }) => ({
      label: FINDING_LABEL,
      family,
      severity,
      what,
      snippet: snippet.render('finding').text,
    })),
    safe_summary: safeSummary,
  };
}

function answer(
  rows: readonly Scanned[],
  { problems, withheld }: Omit<Admitted, 'records'>,
  extra: readonly Cells[] = [],
): Cells {
  const suspicious = rows.filter(({ trust }) => trust === 'suspicious');
  return {
    sources: rows.map((row, index) => ({ ...contract(row), ...extra[index] })),
    dropped: {
      malicious_sources: rows.filter(({ trust }) => trust === 'malicious').length,
      flagged_passages: suspicious.flatMap(({ findings }) => findings.filter(isReal)).length,
      hidden_texts: rows.flatMap(({ record }) => record.hidden).length,
      withheld_as_private: withheld,
      unreadable: problems.map(({ source, line, cause }) => ({ source: provenance(source), line, cause })),
    },
  };
}

/** What `winnow mcp` offers. It needs a transient `Winnow`, so that an agent's items are never stored. */
export class AgentTools {
  readonly #winnow: Winnow;
  readonly #access: AgentAccess;

  constructor(winnow: Winnow, access: AgentAccess) {
    this.#winnow = winnow;
    this.#access = access;
  }

  async scan(subject: Subject, signal: AbortSignal): Promise<Cells> {
    const admitted = await this.#admit(subject, signal);
    using screener = openScreener(this.#winnow);
    const { screened, unscreenable } = await screener.screen(admitted.records);
    admitted.problems.push(...unscreenable.map(leftOut));
    const rows = screened.map(([record, findings]) => scanned(record, findings));
    return answer(rows, admitted);
  }

  async vet(path: string, signal: AbortSignal): Promise<Cells> {
    const rows: Scanned[] = [];
    let flaggedUnseen = false;
    const rest = { problems: [] as ReadProblem[], withheld: 0 };
    for await (const result of vetFolder(this.#winnow, this.#access.require(path), { signal })) {
      const { source } = 'cause' in result ? result : result.record;
      if (!(await this.#access.mayQuote(source.dangerouslyReveal(), signal))) {
        rest.withheld += 1;
        flaggedUnseen ||= 'cause' in result || result.trust !== 'benign';
      } else if ('cause' in result) rest.problems.push(result);
      else rows.push(result);
    }
    // A hostile file must not pass as clean by posing as a private one.
    const clean = !flaggedUnseen && rest.problems.length === 0 && rows.every(({ trust }) => trust === 'benign');
    return { clean, ...answer(rows, rest) };
  }

  async triage(subject: Subject, criteria: string, signal: AbortSignal): Promise<Cells> {
    const winnow = this.#winnow;
    const { sources, imports, deletions } = winnow.store;
    const admitted = await this.#admit(subject, signal);
    const { id: projectId } = createProject(winnow, { name: randomUUID(), criteria });
    const leanings = new Leanings(winnow, projectId);
    try {
      const sourceId = sources.add(projectId, { kind: 'pasted', location: TEXT_SOURCE, confidential: false });
      const ids = imports.add(projectId, sourceId, admitted.records).map(({ id }) => id);
      await runProject(winnow, { leanings, only: ids, signal });
      const all = review(winnow, projectId, ids);
      const rows = all.filter(({ trust }) => trust !== null);
      admitted.problems.push(...all.filter(({ trust }) => trust === null).map(({ item }) => leftOut(item)));
      const verdicts = rows.map(
        ({ standing: { queue, verdict, reason, confidence, decidedBy, provisional, error } }) => ({
          queue,
          verdict,
          reason: reason?.render('summary').text ?? null,
          confidence,
          decided_by: decidedBy,
          provisional,
          error,
        }),
      );
      return answer(
        rows.map(({ item, findings }) => scanned(item, findings)),
        admitted,
        verdicts,
      );
    } finally {
      leanings.close();
      deletions.project(projectId);
    }
  }

  async #admit({ text, path }: Subject, signal: AbortSignal): Promise<Admitted> {
    if (path !== undefined && text === undefined) return this.#access.read(path, signal);
    if (text === undefined || path !== undefined) throw new UsageError('Give either text or path.');
    return { records: [recordOf(new UntrustedText(text), TEXT_SOURCE)], problems: [], withheld: 0 };
  }
}
