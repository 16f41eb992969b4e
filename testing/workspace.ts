import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { importInputs, webAddress } from '../src-main/app/import.ts';
import { Leanings } from '../src-main/app/leanings.ts';
import { createProject, findProject } from '../src-main/app/projects.ts';
import { allIds, review } from '../src-main/app/review.ts';
import { runProject } from '../src-main/app/run.ts';
import { scan } from '../src-main/app/scan.ts';
import { listSources, syncProject } from '../src-main/app/sources.ts';
import { DATABASE_FILE, Winnow } from '../src-main/app/winnow.ts';
import { readableText } from '../src-main/domain/item.ts';
import { startInProcessChild } from './in-process-children.ts';
import { BRIEF, signal } from './router.ts';
import { scriptedToml, type ScriptedServer } from './scripted-server.ts';

function createInput(directory: string, location: string) {
  return webAddress(location) ? { url: location } : { path: join(directory, location) };
}

/** One project's operations. A path is relative to the workspace, or the URL of a feed. */
export class TestProject {
  readonly winnow: Winnow;
  readonly id: number;
  readonly #directory: string;

  constructor(winnow: Winnow, directory: string, name: string) {
    this.winnow = winnow;
    this.#directory = directory;
    this.id = (findProject(winnow, name) ?? createProject(winnow, { name, ...BRIEF })).id;
  }

  importPath(path: string, { confidential = false } = {}) {
    return importInputs(this.winnow, this.id, [createInput(this.#directory, path)], { confidential, signal });
  }

  syncSources() {
    return syncProject(this.winnow, this.id, { signal });
  }

  async classifyItems() {
    const leanings = new Leanings(this.winnow, this.id);
    await runProject(this.winnow, { leanings, signal }).finally(() => leanings.close());
  }

  async triagePath(path: string, options?: { confidential?: boolean }) {
    await this.importPath(path, options);
    await this.classifyItems();
  }

  getSourceId(path: string) {
    return listSources(this.winnow, this.id).find(({ location }) => location === join(this.#directory, path))!.id;
  }

  /** A row for each item, with its title and text as a plain string. */
  listRows() {
    return review(this.winnow, this.id, allIds(this.winnow, this.id)).map((row) => ({
      ...row,
      id: row.item.id,
      text: readableText(row.item).dangerouslyReveal(),
    }));
  }

  /** Throws unless exactly one item contains `text`. */
  getRow(text: string) {
    const rows = this.listRows().filter((row) => row.text.includes(text));
    if (rows.length !== 1) throw new Error(`Expected 1 item containing "${text}", found ${rows.length}.`);
    return rows[0]!;
  }
}

/** A temporary directory and a data directory whose only model and embedder is `server`, with locality `hosted`. */
export class Workspace {
  readonly directory = mkdtempSync(join(tmpdir(), 'winnow-test-'));
  readonly databaseFile = join(this.directory, '.data', DATABASE_FILE);
  readonly #server: ScriptedServer;
  #winnow: Winnow | undefined;

  constructor(server: ScriptedServer, files: Record<string, string> = {}) {
    this.#server = server;
    for (const [path, content] of Object.entries(files)) this.writeFile(path, content);
    this.writeFile('.winnow.toml', scriptedToml(server, 'locality = "hosted"'));
  }

  /** Opened on first use, so that a test can put a database in place first. */
  get winnow() {
    return (this.#winnow ??= this.#openWinnow(false));
  }

  getPath(path: string) {
    return join(this.directory, path);
  }

  writeFile(path: string, content: string | Uint8Array) {
    mkdirSync(dirname(this.getPath(path)), { recursive: true });
    writeFileSync(this.getPath(path), content);
  }

  moveFile(oldPath: string, newPath: string) {
    mkdirSync(dirname(this.getPath(newPath)), { recursive: true });
    renameSync(this.getPath(oldPath), this.getPath(newPath));
  }

  openProject(name: string) {
    return new TestProject(this.winnow, this.directory, name);
  }

  /** As `winnow triage PATH`. */
  async triageWithoutProject(path: string) {
    const winnow = this.#openWinnow(true);
    await new TestProject(winnow, this.directory, 'transient').triagePath(path).finally(() => winnow.close());
  }

  /** As `winnow scan --deep PATH`. */
  async scanDeeply(path: string) {
    const winnow = this.#openWinnow(true);
    await Array.fromAsync(scan(winnow, [createInput(this.directory, path)], { deep: true, signal })).finally(() =>
      winnow.close(),
    );
  }

  /** Every chat and embedding request since the last call, as one string. */
  drainRequests() {
    return JSON.stringify([this.#server.chats.splice(0), this.#server.embedded.splice(0)]);
  }

  [Symbol.dispose]() {
    this.#winnow?.close();
    rmSync(this.directory, { recursive: true, force: true, maxRetries: 5 });
  }

  #openWinnow(transient: boolean) {
    const [configFile, dataFolder] = [this.getPath('.winnow.toml'), dirname(this.databaseFile)];
    return new Winnow({ configFile, dataFolder, startChild: startInProcessChild, transient });
  }
}

export function formatRis(doi: string, title: string, abstract?: string) {
  return `TY  - JOUR\nTI  - ${title}\nDO  - ${doi}\n${abstract ? `AB  - ${abstract}\n` : ''}ER  - \n`;
}
