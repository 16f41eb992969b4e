import { hasConfidentialLabel } from '../../domain/confidential-label.ts';
import type { Columns as Wanted } from '../../domain/source.ts';
import { unfenced } from '../file-text.ts';
import type { ColumnPreview, Draft, Flaw, Format, SourceFile } from '../format.ts';
import { exceedsJsonDepth, JSON_DEPTH_ERROR } from '../json-depth.ts';
import { MAX_COLUMNS } from '../limits.ts';
import { chooseColumns, draftFromRow, type Columns } from '../table/choose-columns.ts';
import { isList, isObject, unwrap, type Found } from '../table/json-records.ts';
import { asObject, flatten, type Flat } from '../table/json-rows.ts';
import { jsonValues } from '../table/json-values.ts';
import { firstMissing, pin, previewOf, requireColumns } from '../table/wanted-columns.ts';

const SAMPLE_RECORDS = 200;
const MAX_REMEMBERED_SHAPES = 1000;

export const json: Format = {
  extensions: ['.json', '.jsonl', '.ndjson'],
  recognises: isJson,
  preview: previewJson,
  read: readJson,
};

function isJson({ text }: SourceFile): boolean {
  if (/^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:/u.test(text)) return true;
  return (
    /^\s*[[{]/u.test(text) &&
    jsonValues(text)
      .take(5)
      .some((found) => 'value' in found && (isObject(found.value) || isList(found.value)))
  );
}

function entriesOf(text: string): IteratorObject<Found | Flaw> {
  return jsonValues(unfenced(text)).flatMap((parsed): Iterable<Found | Flaw> =>
    'cause' in parsed ? [parsed] : unwrap({ ...parsed, confidential: false }).map(checkDepth),
  );
}

function checkDepth(found: Found): Found | Flaw {
  if (!exceedsJsonDepth(found.value)) return found;
  return { line: found.line, cause: `${describeRecord(found.position)} is ${JSON_DEPTH_ERROR}` };
}

function describeRecord(position?: number): string {
  return position ? `Record ${position}` : 'This record';
}

function flattened(entry: Found | Flaw): Flat[] {
  return 'cause' in entry ? [] : [flatten(asObject(entry.value))];
}

function namesIn(records: readonly Flat[]): string[] {
  return [...new Set(records.flatMap((record) => [...record.keys()]))].slice(0, MAX_COLUMNS);
}

function previewJson({ text, columns }: SourceFile): ColumnPreview | null {
  const sampled = entriesOf(text).take(SAMPLE_RECORDS).flatMap(flattened).toArray();
  const names = namesIn(sampled);
  const rows = rowsOf(sampled, names);
  return names.length > 0 ? previewOf(names, rows, chooseFields(names, rows, columns)) : null;
}

function* readJson({ text, columns }: SourceFile): Generator<Draft | Flaw> {
  if (text.trim() === '') return;
  const entries = entriesOf(text);
  const head: (Found | Flaw)[] = [];
  for (let step = entries.next(); !step.done; step = entries.next()) {
    if (head.push(step.value) === SAMPLE_RECORDS) break;
  }
  const sampled = head.flatMap(flattened);
  if (sampled.length > 0 && firstMissing(namesIn(sampled), columns) !== undefined) {
    // A field may first appear after the sample.
    const names = new Set<string>();
    for (const record of entriesOf(text).flatMap(flattened)) for (const name of record.keys()) names.add(name);
    requireColumns([...names], columns);
  }
  const toDraft = drafter(sampled, columns);
  for (const part of [head, entries]) {
    for (const entry of part) yield 'cause' in entry ? entry : toDraft(entry);
  }
}

/** Records may differ in their keys, so columns are chosen for each set of keys. */
function drafter(sampled: readonly Flat[], wanted?: Wanted): (found: Found) => Draft | Flaw {
  const shapes = new Map<string, Columns>();

  return ({ value, line, position, confidential }) => {
    const object = asObject(value);
    const flat = flatten(object);
    const [names, cells] = [[...flat.keys()], [...flat.values()]];
    const shape = JSON.stringify(names);
    let columns = shapes.get(shape);
    if (!columns) {
      const others = sampled.slice(0, sampleSizeAfter(shapes.size)).filter((other) => !sameCells(other, flat));
      columns = chooseFields(names, [cells, ...rowsOf(others, names)], wanted);
      if (shapes.size < MAX_REMEMBERED_SHAPES) shapes.set(shape, columns);
    }
    const draft = draftFromRow(columns, cells);
    if (!draft) {
      const subject = describeRecord(position);
      return { line, cause: `${subject} has no title and no text. Give it a "text" or "title" field, or remove it.` };
    }
    const judged = [columns.title, ...columns.text].map((index) => names[index ?? -1]);
    const fields = Object.fromEntries(Object.entries(object).filter(([key]) => !judged.includes(key)));
    return { ...draft, fields, line, confidential: confidential || columns.mail || hasConfidentialLabel(object) };
  };
}

/** Where nearly every record has keys of its own, the whole sample for each would cost far more than the file. */
function sampleSizeAfter(shapes: number): number {
  return shapes < MAX_REMEMBERED_SHAPES ? Math.min(SAMPLE_RECORDS, Math.ceil((10 * SAMPLE_RECORDS) / shapes)) : 0;
}

function chooseFields(names: readonly string[], rows: readonly (readonly string[])[], wanted?: Wanted): Columns {
  const [number = -1, title = -1, body = -1] = ['number', 'title', 'body'].map((name) => names.indexOf(name));
  const hasNodeId = /^(?:I|PR)_/u.test(rows[0]?.[names.indexOf('id')] ?? '');
  const isIssue =
    number >= 0 && title >= 0 && (hasNodeId || names.some((name) => /^(?:state|html_url|labels)$/u.test(name)));
  if (!isIssue || (body < 0 && !names.includes('html_url'))) return chooseColumns(names, rows, pin(names, wanted));
  // People know a GitHub issue by its number. Where its body is empty, its milestone's description is no stand-in.
  const chosen = pin(names, { title: wanted?.title ?? 'title', text: wanted?.text?.length ? wanted.text : ['body'] });
  return { ...chooseColumns(names, rows, chosen), id: number };
}

function rowsOf(records: readonly Flat[], names: readonly string[]): string[][] {
  return records.map((record) => names.map((name) => record.get(name) ?? ''));
}

function sameCells(a: Flat, b: Flat): boolean {
  return a.size === b.size && a.entries().every(([name, cell]) => b.get(name) === cell);
}
