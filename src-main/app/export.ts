import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { cannotWrite, UsageError, WinnowError } from '../domain/errors.ts';
import type { Queue } from '../domain/judgement.ts';
import { mboxMessage, risRecord } from '../output/annotated.ts';
import { csvLine, flat, json, type Cell } from '../output/cells.ts';
import type { SpreadsheetService } from '../output/spreadsheet-service.ts';
import { connect } from '../platform/children.ts';
import { batches } from './batches.ts';
import { destination } from './destination.ts';
import { allCells, citationFor, EXPORTED_FIELDS, originalOf, verdictCells } from './export-rows.ts';
import { review, type Reviewed } from './review.ts';
import type { Winnow } from './winnow.ts';

export const EXPORT_FORMATS = ['csv', 'xlsx', 'jsonl', 'ris', 'mbox'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface Exporting {
  readonly projectId: number;
  /** Every queue where none is given. Items that are marked done are included. */
  readonly queue?: Queue;
  readonly format: ExportFormat;
  readonly signal: AbortSignal;
}

export interface ExportReport {
  written: number;
  /** Items that are no papers, or no mail, and so cannot go out as RIS, or as mbox. */
  leftOut: number;
}

const ROWS_AT_ONCE = 100;

export function formatOfFile(file: string): ExportFormat | undefined {
  return EXPORT_FORMATS.find((format) => extname(file).toLowerCase() === `.${format}`);
}

/** In the order of import, with each paper once. */
export function exportedIds({ store }: Winnow, projectId: number, queue?: Queue): number[] {
  return queue ? store.queues.all(projectId, queue) : store.items.leaders(projectId);
}

async function* chunks(
  winnow: Winnow,
  { projectId, queue, format, signal }: Exporting,
  report: ExportReport,
): AsyncGenerator<string | Uint8Array> {
  const ids = exportedIds(winnow, projectId, queue);
  async function* rows(): AsyncGenerator<Reviewed> {
    for await (const batch of batches(ids, ROWS_AT_ONCE, signal)) yield* review(winnow, projectId, batch);
  }

  if (format === 'ris' || format === 'mbox') {
    const annotate = format === 'ris' ? risRecord : mboxMessage;
    for await (const row of rows()) {
      const original = format === 'ris' ? citationFor(winnow, row.item) : originalOf(winnow, row.item.id, 'mail');
      const { id: _id, title: _title, source: _source, ...verdict } = verdictCells(winnow, row);
      if (original) yield annotate(original, verdict);
      report[original ? 'written' : 'leftOut'] += 1;
    }
    if (report.written === 0 && report.leftOut > 0) {
      throw new UsageError(
        `None of these items came as ${format === 'ris' ? 'RIS, PubMed or a table of papers' : 'mail'}. Export them as CSV, XLSX or JSON Lines.`,
      );
    }
    return;
  }

  report.written = ids.length;
  if (format === 'jsonl') {
    for await (const row of rows()) yield `${json(allCells(winnow, row))}\n`;
    return;
  }

  // A table's header needs every record's field names before its first row.
  const names = new Set(EXPORTED_FIELDS.map(([name]) => name));
  for await (const row of rows()) for (const name of Object.keys(allCells(winnow, row))) names.add(name);
  const header = [...names];
  const line = (row: Reviewed): Cell[] => {
    const cells = new Map(Object.entries(allCells(winnow, row)));
    return header
      .map((name) => cells.get(name) ?? null)
      .map((cell) => (Array.isArray(cell) && cell.length === 0 ? null : cell));
  };
  if (format === 'csv') {
    yield `${csvLine(header)}\n`;
    for await (const row of rows()) yield `${csvLine(line(row))}\n`;
    return;
  }

  const sheet = connect<SpreadsheetService>(winnow.startChild, 'spreadsheet');
  try {
    for await (const batch of batches(ids, ROWS_AT_ONCE, signal)) {
      const lines = review(winnow, projectId, batch).map(line);
      await sheet.call.add(
        lines.map((cells) =>
          cells.map((cell) => (typeof cell === 'number' || typeof cell === 'boolean' ? cell : flat(cell))),
        ),
      );
    }
    yield await sheet.call.finish(header.map(flat));
  } finally {
    sheet.stop();
  }
}

/** Leaves the stream open. */
export async function exportToStream(winnow: Winnow, exporting: Exporting, stream: Writable): Promise<ExportReport> {
  const report = { written: 0, leftOut: 0 };
  await pipeline(chunks(winnow, exporting, report), stream, { end: false });
  return report;
}

/** Writes the file whole or not at all, readable by its owner only. It never replaces a file that a project reads. */
export async function exportToFile(winnow: Winnow, exporting: Exporting, path: string): Promise<ExportReport> {
  const file = destination(winnow, exporting.projectId, path);
  const report = { written: 0, leftOut: 0 };
  const partial = `${file}.partial`;
  try {
    const stream = createWriteStream(partial, { mode: 0o600 });
    // Without this mark, Excel reads UTF-8 as a Western code page.
    if (exporting.format === 'csv') stream.write('\uFEFF');
    await pipeline(chunks(winnow, exporting, report), stream);
    await rename(partial, file);
    return report;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    if (error instanceof WinnowError || exporting.signal.aborted) throw error;
    throw cannotWrite(file, error);
  }
}
