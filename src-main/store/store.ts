import { Cache } from './cache.ts';
import { Confidentiality } from './confidentiality.ts';
import { refreshStaleItems } from './decision-history.ts';
import { Decisions } from './decisions.ts';
import { Deletions } from './deletions.ts';
import { Embeddings } from './embeddings.ts';
import { Exams } from './exams.ts';
import { Exposures } from './exposures.ts';
import { Imports } from './imports.ts';
import { ItemDetails } from './item-details.ts';
import { Items } from './items.ts';
import { Judgements } from './judgements.ts';
import { UsageLedger } from './ledger.ts';
import { Lists } from './lists.ts';
import { Merges } from './merges.ts';
import { Notes } from './notes.ts';
import { Predictions } from './predictions.ts';
import { Projects } from './projects.ts';
import { Queues } from './queues.ts';
import { RecallChecks } from './recall-checks.ts';
import { Screenings } from './screenings.ts';
import { Sources } from './sources.ts';
import { IN_MEMORY, Sql } from './sql.ts';
import { Tallies } from './tallies.ts';

export interface Store {
  readonly projects: Projects;
  readonly sources: Sources;
  readonly imports: Imports;
  readonly items: Items;
  readonly itemDetails: ItemDetails;
  readonly confidentiality: Confidentiality;
  readonly merges: Merges;
  readonly deletions: Deletions;
  readonly judgements: Judgements;
  readonly screenings: Screenings;
  readonly predictions: Predictions;
  readonly decisions: Decisions;
  readonly queues: Queues;
  readonly lists: Lists;
  readonly notes: Notes;
  readonly exposures: Exposures;
  readonly recallChecks: RecallChecks;
  readonly tallies: Tallies;
  readonly embeddings: Embeddings;
  readonly exams: Exams;
  readonly cache: Cache;
  readonly ledger: UsageLedger;
  /** Changes when another process has written. */
  outsideRevision(): number;
  /** For whatever must not see a bulk decision half made. */
  readonly inTurn: Sql['inTurn'];
  /** An empty store in memory, to which this store's confidential locations apply. */
  openTransient(): Store;
  isSound(): boolean;
  copyTo(file: string): void;
  close(): void;
}

export function openStore(file: string): Store {
  const sql = new Sql(file);
  refreshStaleItems(sql);
  return createStore(sql);
}

function createStore(sql: Sql): Store {
  return {
    projects: new Projects(sql),
    sources: new Sources(sql),
    imports: new Imports(sql),
    items: new Items(sql),
    itemDetails: new ItemDetails(sql),
    confidentiality: new Confidentiality(sql),
    merges: new Merges(sql),
    deletions: new Deletions(sql),
    judgements: new Judgements(sql),
    screenings: new Screenings(sql),
    predictions: new Predictions(sql),
    decisions: new Decisions(sql),
    queues: new Queues(sql),
    lists: new Lists(sql),
    notes: new Notes(sql),
    exposures: new Exposures(sql),
    recallChecks: new RecallChecks(sql),
    tallies: new Tallies(sql),
    embeddings: new Embeddings(sql),
    exams: new Exams(sql),
    cache: new Cache(sql),
    ledger: new UsageLedger(sql),
    outsideRevision: () => sql.column<number>('PRAGMA data_version')[0] ?? 0,
    inTurn: (work) => sql.inTurn(work),
    openTransient: () => createStore(new Sql(IN_MEMORY, sql)),
    isSound: () => sql.column<string>('PRAGMA quick_check')[0] === 'ok' && !sql.get('PRAGMA foreign_key_check'),
    copyTo: (file) => sql.copyTo(file),
    close: () => sql.close(),
  };
}
