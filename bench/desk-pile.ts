import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { batches } from '../src-main/app/batches.ts';
import { importInputs } from '../src-main/app/import.ts';
import { Leanings } from '../src-main/app/leanings.ts';
import { createProject, currency } from '../src-main/app/projects.ts';
import { screenEdition } from '../src-main/app/screening.ts';
import { Winnow } from '../src-main/app/winnow.ts';
import { VERDICTS } from '../src-main/domain/judgement.ts';
import { forkChildren } from '../src-main/platform/fork-children.ts';
import { MIGRATIONS } from '../src-main/store/migrate.ts';
import { UntrustedText } from '../src-main/untrusted/untrusted-text.ts';
import { backendToml } from '../testing/scripted-server.ts';

export const CRITERIA = 'Accept fruit. Reject tools.';
export const GOODS = ['apples', 'pears', 'plums', 'cherries', 'hammers', 'saws', 'drills', 'ladders', 'candles'];
const TOWNS = ['Leeds', 'Ghent', 'Porto', 'Turin', 'Bergen', 'Krakow', 'Lyon'];
const JUDGED_SHARE = 0.3;

export function writePile(file: string, size: number): void {
  const lines = Array.from({ length: size }, (_, index) => {
    const kind = index % GOODS.length;
    return JSON.stringify({
      title: `Lot ${index}: ${GOODS[kind]}`,
      text: `A crate of ${kind < 4 ? 'fruit' : 'tools'} from ${TOWNS[index % TOWNS.length]}, on shelf s${index % 997}.`,
    });
  });
  writeFileSync(file, lines.join('\n'));
}

/** The embedder is hosted and the pile confidential, so the learner goes by words alone. */
export function writeConfig(folder: string, server: { url: string }): void {
  const backends = backendToml('desk', server) + backendToml('away', server, 'locality = "hosted"');
  const routes = '[routes.triage]\nbackend = "desk"\n[routes.embedder]\nbackend = "away"\n';
  writeFileSync(join(folder, 'winnow.toml'), backends + routes);
}

/** The import and the learner are real. The screening and the first verdicts are written straight to the store. */
async function build(folder: string, size: number, server: { url: string }): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeConfig(folder, server);
  const path = join(folder, 'pile.jsonl');
  writePile(path, size);
  const startChild = forkChildren(new URL('../src-main/app/child.ts', import.meta.url));
  const winnow = new Winnow({ configFile: join(folder, 'winnow.toml'), dataFolder: join(folder, 'data'), startChild });
  const project = createProject(winnow, { name: 'Market', criteria: CRITERIA, confidential: true, noShortcuts: true });
  const { signal } = new AbortController();
  const { itemIds } = await importInputs(winnow, project.id, [{ path }], { signal });
  for await (const ids of batches(itemIds, 5000)) {
    winnow.store.screenings.save(
      ids.map((id) => [id, []]),
      screenEdition([]),
    );
  }
  const brief = { version: project.version, digest: currency(winnow, project).briefDigest };
  const marks = {
    ruleScores: null,
    rule: null,
    weightsId: null,
    doubtful: false,
    partlyRead: false,
    alarm: null,
    weak: false,
    cached: false,
  };
  const answer = { ...marks, backend: 'desk', model: 'scripted', reason: new UntrustedText('Scripted.', true) };
  for (const [index, id] of itemIds.slice(0, size * JUDGED_SHARE).entries()) {
    const verdict = VERDICTS[Math.floor((index % GOODS.length) / 4)] ?? 'unsure';
    winnow.store.judgements.saveVerdict(id, { ...answer, verdict, confidence: 0.6 + (index % 40) / 100 }, brief);
  }
  const leanings = new Leanings(winnow, project.id);
  await leanings.refit({ signal });
  leanings.close();
  winnow.close();
}

/** Puts a part-sorted project in `folder`. It is built once for each schema and screen, and kept in the temporary folder. */
export async function copyProject(folder: string, size: number, server: { url: string }): Promise<void> {
  const edition = createHash('sha256').update(MIGRATIONS.join()).update(screenEdition([])).digest('hex').slice(0, 8);
  const kept = join(tmpdir(), `winnow-desk-${size}-${edition}`);
  if (!existsSync(kept)) {
    console.error(`Building ${kept}`);
    await build(`${kept}.partial`, size, server);
    renameSync(`${kept}.partial`, kept);
  }
  cpSync(join(kept, 'data'), join(folder, 'data'), { recursive: true });
  writeConfig(folder, server);
}
