import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../domain/errors.ts';
import type { ReadProblem, SourceRecord } from '../domain/record.ts';
import { listFiles } from '../sources/list-files.ts';
import { readInputs } from '../sources/read.ts';
import { isWithin, realPath } from './paths.ts';
import type { Winnow } from './winnow.ts';

const MOST_FILES = 2000;
const MOST_RECORDS = 200;

export interface Admitted {
  readonly records: SourceRecord[];
  readonly problems: ReadProblem[];
  /** Files and records that an agent may not have. Not even their names are given. */
  withheld: number;
}

/** What an agent may read: files under the folders that the owner named, less Winnow's own and anything confidential. */
export class AgentAccess {
  readonly #winnow: Winnow;
  readonly #allowed: readonly string[];

  constructor(winnow: Winnow, folders: readonly string[]) {
    this.#winnow = winnow;
    this.#allowed = folders.map((folder) => {
      if (!existsSync(folder)) throw new UsageError(`There is no folder ${folder}. Check the path after --allow.`);
      return realPath(folder);
    });
  }

  /** Asked afresh for each call, since the owner may have marked a source meanwhile. Links count as their targets. */
  #test(): (path: string) => boolean {
    const { dataFolder, configFile, lasting } = this.#winnow;
    const forbidden = [dataFolder, configFile, ...lasting.sources.confidentialPaths()].map(realPath);
    const isConfidentialLocation = lasting.confidentiality.createLocationTest();
    return (path) => {
      if (!existsSync(path)) return false;
      const target = realPath(path);
      return (
        this.#allowed.some((folder) => isWithin(folder, target)) &&
        !forbidden.some((denied) => isWithin(denied, target)) &&
        !isConfidentialLocation(path)
      );
    };
  }

  /** A missing path gets the same answer as a forbidden one, so that an agent cannot probe for files. */
  require(path: string): string {
    const [first] = this.#allowed;
    if (first === undefined)
      throw new UsageError('This server takes only text. Its owner can start it with --allow DIR.');
    const full = resolve(first, path);
    if (!this.#test()(full)) throw new UsageError('That path does not exist, or is not one that this server may read.');
    return full;
  }

  async read(path: string, signal: AbortSignal): Promise<Admitted> {
    const admits = this.#test();
    const admitted: Admitted = { records: [], problems: [], withheld: 0 };
    const files: { path: string }[] = [];
    for await (const { source } of listFiles(this.require(path))) {
      if (admits(source)) files.push({ path: source });
      else admitted.withheld += 1;
      if (files.length + admitted.withheld > MOST_FILES)
        throw new UsageError(`That folder holds over ${MOST_FILES} files. Name a smaller one.`);
    }
    for await (const { records, problems } of readInputs(files, { startChild: this.#winnow.startChild, signal })) {
      const open = records.filter(({ confidential }) => !confidential);
      admitted.records.push(...open);
      admitted.problems.push(...problems);
      admitted.withheld += records.length - open.length;
      if (admitted.records.length > MOST_RECORDS)
        throw new UsageError(`That path holds over ${MOST_RECORDS} records. Name a smaller one.`);
    }
    return admitted;
  }

  /** Whether a file's own words may be quoted: it is admitted, and reads as neither mail nor a confidential record. */
  async mayQuote(file: string, signal: AbortSignal): Promise<boolean> {
    if (!this.#test()(file)) return false;
    for await (const { records } of readInputs([{ path: file }], { startChild: this.#winnow.startChild, signal })) {
      if (records.some(({ confidential }) => confidential)) return false;
    }
    return true;
  }
}
