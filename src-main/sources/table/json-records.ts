import { setsConfidential } from '../../domain/confidential-label.ts';
import { meaningOf } from './column-names.ts';

export type JsonObject = Record<string, unknown>;

export interface Found {
  readonly value: unknown;
  readonly line: number | null;
  /** Its place in a list, counted from one. */
  readonly position?: number;
  /** Whether something around it is marked confidential. */
  readonly confidential: boolean;
}

const LIST_NAME =
  /^(?:items|results|data|records|rows|entries|issues|messages|posts|articles|hits|nodes|edges|values?)$/iu;
/** What an API sends along with the records, to explain the ids in them. */
const SIDE_LOADED = /^(?:users|groups|organi[sz]ations|brands|included|includes|metric_sets|ticket_forms)$/iu;
const MAX_WRAPPERS = 6;

/** The records in a value: its own self, a list's members, or those of the list that an export wraps them in. */
export function* unwrap(found: Found, depth = 0): Generator<Found> {
  const { value } = found;
  if (Array.isArray(value)) {
    // An export made page by page is a list of lists.
    const members: unknown[] = value.every((page) => Array.isArray(page) && page.every(isObject))
      ? value.flat()
      : value;
    for (const [index, member] of members.entries()) {
      const inner = { ...found, value: member, line: null, position: index + 1 };
      if (isHolder(member)) yield* unwrap(inner, depth + 1);
      else yield inner;
    }
    return;
  }
  if (!isObject(value) || depth >= MAX_WRAPPERS) return yield found;
  const inner = wrappedIn(value);
  if (!inner) return yield found;
  const marked = hasWrapperLabel(value, new Set([inner].flat()));
  yield* unwrap({ ...found, value: inner, confidential: found.confidential || marked }, depth + 1);
}

/** Whether a field of `wrapper` outside `records` marks all of them confidential. */
function hasWrapperLabel(wrapper: JsonObject, records: ReadonlySet<unknown>, maxDepth = MAX_WRAPPERS): boolean {
  return Object.entries(wrapper).some(
    ([name, value]) =>
      setsConfidential(name, value) ||
      (maxDepth > 0 && isObject(value) && !records.has(value) && hasWrapperLabel(value, records, maxDepth - 1)),
  );
}

/** A member of a list that has no text itself and holds the records: a GraphQL edge, or a titled list of tasks. */
function isHolder(member: unknown): boolean {
  if (!isObject(member)) return false;
  const holds = Object.entries(member).some(([key, value]) =>
    key === 'node' ? namesText(value) : LIST_NAME.test(key) && isList(value) && namesText(value[0]),
  );
  return holds && Object.keys(member).every((key) => !/^(?:text|summary|remark)$/u.test(meaningOf(key)?.role ?? ''));
}

function wrappedIn(object: JsonObject): unknown {
  const containers = Object.entries(object).filter(([, value]) => typeof value === 'object' && value !== null);
  if (containers.length === 0) return undefined;
  const lists = containers.filter((entry): entry is [string, unknown[]] => isList(entry[1]));
  const named = lists.find(([key]) => LIST_NAME.test(key))?.[1];
  if (namesText(object)) return namesText(named?.[0]) ? named : undefined;

  const values = Object.values(object);
  if (values.length > 1 && values.every(namesText)) return values;
  if (namesText(object.node)) return object.node;
  const ofRecords = lists.filter(([, list]) => namesText(list[0]) || containers.length === values.length);
  const main = ofRecords.filter(([key]) => !SIDE_LOADED.test(key));
  if (ofRecords.length > 0) return (main.length > 0 ? main : ofRecords).flatMap(([, list]) => list);
  // GraphQL answers come wrapped as in `{ data: { repository: { issues: { nodes } } } }`.
  return (
    named ?? containers.find(([key, value]) => leadsToList(value, values.length === 1 || LIST_NAME.test(key)))?.[1]
  );
}

/** Unless an object is `surely` a wrapper, the list in it must be named as lists of records are. */
function leadsToList(object: unknown, surely: boolean, depth = 0): boolean {
  if (!isObject(object) || namesText(object) || depth === MAX_WRAPPERS) return false;
  const entries = Object.entries(object);
  return entries.some(([key, value]) =>
    isList(value)
      ? surely || (LIST_NAME.test(key) && (namesText(value[0]) || isHolder(value[0])))
      : leadsToList(value, surely && entries.length === 1, depth + 1),
  );
}

function namesText(value: unknown): boolean {
  if (!isObject(value)) return false;
  return Object.keys(value).some((key) => {
    const role = meaningOf(key)?.role;
    return role !== undefined && role !== 'id' && role !== 'metadata' && !isList(value[key]);
  });
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.some(isObject);
}
