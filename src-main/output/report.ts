import type { Judge, Queue } from '../domain/judgement.ts';
import type { Project } from '../domain/project.ts';
import { describeRecall, type RecallEvidence } from '../domain/recall.ts';
import { sum } from '../domain/sum.ts';
import { counted } from '../domain/wording.ts';
import { gainPlot } from './gain-plot.ts';
import { html, type Markup } from './html.ts';
import { REPORT_STYLE } from './report-style.ts';

interface Stage {
  readonly queue: Queue | 'merged';
  readonly decidedBy: Judge | null;
  readonly count: number;
}

export interface Report {
  readonly project: Pick<Project, 'name' | 'version' | 'criteria' | 'prompt' | 'guard'>;
  readonly madeAt: number;
  readonly stages: readonly Stage[];
  readonly models: readonly { model: string; version: number; count: number }[];
  /** For each of the owner's decisions in turn, whether it was an accept. */
  readonly accepted: readonly boolean[];
  readonly audit: (RecallEvidence & { begunAt: number }) | 'void' | null;
}

/** What fits on one page. Whatever is left out, the page says so. */
const MOST = { name: 90, criteria: 1600, models: 3 };

const ROWS: Record<Queue, string> = {
  accept: 'Accept',
  reject: 'Reject',
  unsure: 'Unsure',
  quarantine: 'Quarantine',
  failed: 'Failed',
  waiting: 'Waiting',
};
const COLUMNS: Record<string, readonly (Judge | null)[]> = {
  Reviewer: ['owner'],
  Model: ['model', 'cache'],
  Learner: ['learner'],
  Other: ['rule', 'screen', null],
};

const total = (rows: readonly { count: number }[]): number => sum(rows, ({ count }) => count);
const figure = (rows: readonly { count: number }[]): string => total(rows).toLocaleString('en');
const date = (time: number): string => new Date(time).toLocaleDateString('en-GB', { dateStyle: 'long' });
const cut = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

function counts(records: readonly Stage[], items: readonly Stage[]): Markup {
  const row = (name: string, stages: readonly Stage[]): Markup =>
    html`<tr>
      <th>${name}</th>
      ${Object.values(COLUMNS).map(
        (judges) => html`<td>${figure(stages.filter(({ decidedBy }) => judges.includes(decidedBy)))}</td>`,
      )}
      <td>${figure(stages)}</td>
    </tr>`;
  const rows = Object.entries(ROWS).map(([key, name]) =>
    row(
      name,
      items.filter(({ queue }) => queue === key),
    ),
  );
  return html`<h2>Counts</h2>
    <p>
      ${`${counted(total(records), 'record')} imported, ${counted(total(records) - total(items), 'duplicate')} merged, ${counted(total(items), 'item')} to screen.`}
    </p>
    <table>
      <thead>
        <tr>
          <th>Filed by</th>
          ${Object.keys(COLUMNS).map((name) => html`<th>${name}</th>`)}
          <th>All</th>
        </tr>
      </thead>
      <tbody>
        ${rows}${row('All', items)}
      </tbody>
    </table>
    <p class="note">Other: settled by a field rule, held by the screen for prompt injection, or not judged.</p>`;
}

function judges({ models }: Report, items: readonly Stage[]): Markup {
  const others = models.slice(MOST.models);
  const byLearner = items.some(({ decidedBy }) => decidedBy === 'learner');
  const lines = [
    ...models
      .slice(0, MOST.models)
      .map(
        ({ model, version, count }) =>
          `${cut(model, MOST.name)} read ${counted(count, 'item')} under criteria version ${version}.`,
      ),
    others.length > 0 && `Other models or versions account for ${counted(total(others), 'item')}.`,
    `Items that no language model read: ${(total(items) - total(models)).toLocaleString('en')}.`,
    byLearner && 'No bound is claimed on how far what the learner filed agrees with a model’s verdicts.',
  ];
  return html`<h2>Models</h2>
    ${lines.filter((line) => line !== false).map((line) => html`<p>${line}</p>`)}`;
}

function criteria({ version, criteria: text, prompt, guard }: Report['project']): Markup {
  const notes = [
    text.length > MOST.criteria && `Cut to fit the page: the whole is ${counted(text.length, 'character')}.`,
    prompt !== null && 'The project has its own prompt.',
    guard !== null && 'The project has its own guard.',
  ];
  return html`<h2>Criteria, version ${version}</h2>
    <p class="criteria" dir="auto">${cut(text, MOST.criteria) || 'None were written.'}</p>
    <p class="note">${notes.filter(Boolean).join(' ')}</p>`;
}

function recall(audit: Report['audit']): Markup {
  if (audit === null) return html`<p>No audit was made, so this report gives no bound on recall.</p>`;
  if (audit === 'void') return html`<p>The criteria changed after the audit began, so it gives no bound on recall.</p>`;
  const method =
    `On ${date(audit.begunAt)}, the rejected items that the reviewer had not decided were frozen in a random order. ` +
    `The audit shows them in that order with no reason or score, and the reviewer rejected ${(audit.checked - audit.notRejected).toLocaleString('en')} of the first ${audit.checked.toLocaleString('en')}. ` +
    'A one-sided hypergeometric bound limits the accepts among the frozen items. Every other item that the reviewer has neither accepted nor rejected counts as a miss. ' +
    'The bound is exact for a sample size chosen in advance, takes the reviewer to be right, and covers only what was imported.';
  return html`<p><b>${describeRecall(audit)}</b></p>
    <p>${method}</p>`;
}

/** A page that stands alone: it has no script and loads nothing. */
export function reportPage(report: Report): string {
  const { project, stages, accepted } = report;
  const items = stages.filter(({ queue }) => queue !== 'merged');
  const name = cut(project.name, MOST.name);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${name}: screening report</title>
        ${REPORT_STYLE}
      </head>
      <body>
        <h1 dir="auto">${name}</h1>
        <p class="note">Screening report, made with Winnow on ${date(report.madeAt)}</p>
        ${criteria(project)}
        <div class="pair">
          <section>${counts(stages, items)}</section>
          <section>${judges(report, items)}</section>
        </div>
        <h2>Accepts found against items read</h2>
        ${accepted.length > 0 ? gainPlot(accepted) : html`<p>The reviewer has decided no item.</p>`}
        <h2>Audit of what was missed</h2>
        ${recall(report.audit)}
      </body>
    </html>`.source;
}
