import { Eye, EyeOff, Flag, FolderSearch, RotateCw, ShieldOff } from 'lucide-react';
import { useCallback, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Finding, ItemPage, ItemRow, Segment } from '../../src-preload/contract.ts';
import { FindingList } from '../screening/findings.tsx';
import { HiddenText } from '../screening/hidden-text.tsx';
import { Marked } from '../screening/marked.tsx';
import { api } from '../state/api.ts';
import { useLive } from '../state/hooks.ts';
import { perform, report, say } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { counted, moment, recordDate } from '../ui/format.ts';
import { Pager } from '../ui/pager.tsx';
import { VerdictCard } from '../ui/verdict-card.tsx';
import { ConflictingDecisions, DecisionHistory, TextChange } from './decisions.tsx';
import { markInjection } from './desk-store.ts';
import { Attachments, Occurrences, OtherFields } from './details.tsx';
import { Links } from './links.tsx';
import { Note } from './note.tsx';
import { usePageAhead } from './pages-ahead.ts';
import './reader.css';
import { VerdictActions } from './verdict-actions.tsx';
import { WhereItWent } from './where-it-went.tsx';

/** Evidence that starts later in the text may be out of view, so the verdict card quotes it. */
const MAX_VISIBLE_OFFSET = 400;

interface ProvenanceProps {
  page: ItemPage;
  withTitle: boolean;
  onShowFile?: () => void;
}

function Provenance({ page, withTitle, onShowFile }: ProvenanceProps): ReactNode {
  const facts: [string, Segment[]][] = [
    ['Title', withTitle ? page.title : []],
    ['From', page.sender],
    ['Source', page.source],
  ];
  return (
    <dl className="provenance">
      {facts
        .filter(([, segments]) => segments.length > 0)
        .flatMap(([name, segments]) => [
          <dt key={name}>{name}</dt>,
          <dd key={`${name} value`}>
            <bdi>
              <Marked segments={segments} />
            </bdi>
          </dd>,
        ])}
      {page.datedAt !== null && (
        <>
          <dt>Date</dt>
          <dd>{recordDate(page.datedAt)}</dd>
        </>
      )}
      <dt>Imported</dt>
      <dd>
        {moment(page.fetchedAt)}
        {onShowFile && (
          <Button look="quiet" icon={FolderSearch} onPress={onShowFile}>
            Show file
          </Button>
        )}
      </dd>
    </dl>
  );
}

function Release({ projectId, id }: { projectId: number; id: number }): ReactNode {
  const release = (): void => perform(api.release({ projectId, ids: [id] }).then(() => say('Released, to be judged.')));
  return (
    <div className="aside row">
      <span className="grow">
        Once released, it is judged with the marked text blanked, and counts as suspicious for good.
      </span>
      <Button icon={ShieldOff} onPress={release}>
        Release
      </Button>
    </div>
  );
}

function Retry({ projectId, id }: { projectId: number; id: number }): ReactNode {
  return (
    <div className="aside row">
      <span className="grow">Send it to the model again, or decide it yourself.</span>
      <Button icon={RotateCw} onPress={() => perform(api.retryFailed({ projectId, ids: [id] }))}>
        Retry
      </Button>
    </div>
  );
}

/** A note has no mark, so the nearest thing to show is the text that holds it. */
function scrollToFinding(article: HTMLElement, { at }: Finding): void {
  const text = article.querySelector(at ? '.texts > .item-text' : '.hidden-text');
  const marks = [...(text?.querySelectorAll('mark') ?? [])];
  const mark = at ? marks.findLast(({ dataset }) => Number(dataset.start) <= at.offset) : marks[0];
  (mark ?? text)?.scrollIntoView({ block: mark ? 'center' : 'start' });
  article.focus({ preventScroll: true });
}

interface ArticleProps {
  row: ItemRow;
  projectId: number;
  hasModel: boolean;
}

export function Article({ row, projectId, hasModel }: ArticleProps): ReactNode {
  const { id } = row;
  const [wanted, setWanted] = useState<{ page: number; finding?: Finding; scrollsToEvidence?: boolean }>({ page: 0 });
  const [revealed, setRevealed] = useState<boolean>();
  const ahead = usePageAhead(id);
  const page =
    useLive(useCallback(() => api.itemPage({ projectId, id, page: wanted.page }), [projectId, id, wanted.page])) ??
    ahead;
  const item = useMemo(() => ({ projectId, id }), [projectId, id]);
  const extras = useLive(useCallback(() => api.itemExtras(item), [item]));
  const history = useLive(useCallback(() => api.getItemHistory(item), [item]));
  const article = useRef<HTMLElement>(null);
  const arrived = page?.page === wanted.page;
  useEffect(() => {
    article.current?.scrollTo(0, 0);
  }, [page?.page]);
  useEffect(() => {
    if (arrived && wanted.finding && article.current) scrollToFinding(article.current, wanted.finding);
    if (arrived && wanted.scrollsToEvidence)
      article.current?.querySelector('.evidence')?.scrollIntoView({ block: 'center' });
  }, [arrived, wanted]);

  if (!page) return null;
  const { evidence } = page;
  const malicious = row.trust === 'malicious';
  const hiddenShown = revealed ?? page.hidden.some(({ text }) => text.some(({ flagged }) => flagged));

  function showFinding(finding: Finding): void {
    if (finding.place === 'hidden') setRevealed(true);
    setWanted({ page: finding.at?.page ?? wanted.page, finding });
  }

  return (
    <article ref={article} tabIndex={0} aria-label="Item">
      <div className="stack">
        <header>
          {malicious || page.title.length === 0 ? (
            <h2>{malicious ? row.title : 'Untitled'}</h2>
          ) : (
            <h2 className="own-words" dir="auto">
              <Marked segments={page.title} showsEvidence />
            </h2>
          )}
          <Provenance
            page={page}
            withTitle={malicious}
            onShowFile={extras?.hasFile ? () => void api.showFile(item).catch(report) : undefined}
          />
          <Attachments attachments={page.details.attachments} />
        </header>
        {row.previousVerdict && <TextChange previousVerdict={row.previousVerdict} change={history?.change} />}
        <VerdictCard standing={row} ruleResults={page.ruleResults}>
          {evidence && (evidence.offset ?? 0) > MAX_VISIBLE_OFFSET && (
            <div className="row">
              <blockquote className="evidence-quote grow" dir="auto">
                {evidence.text}
              </blockquote>
              <Button
                look="quiet"
                aria-label="Show the evidence"
                onPress={() => setWanted({ page: evidence.page, scrollsToEvidence: true })}
              >
                Show
              </Button>
            </div>
          )}
          {row.hasConflict && history && <ConflictingDecisions decisions={history.conflict} />}
          {row.queue === 'quarantine' && <Release projectId={projectId} id={id} />}
          {row.queue === 'failed' && <Retry projectId={projectId} id={id} />}
          {page.details.lacksAbstract && (
            <p className="aside">
              <b>No abstract.</b> There is only the title to judge by.
            </p>
          )}
          {!malicious && <VerdictActions item={item} canExplain={hasModel && row.trust !== null} />}
        </VerdictCard>
        <FindingList findings={page.findings} onShow={showFinding} />
        <div className="fence">
          <span className="eyebrow">
            Plain text{page.pageCount > 1 && ` · page ${page.page + 1} of ${page.pageCount}`}
          </span>
          {page.hiddenCount > 0 && (
            <Button
              icon={hiddenShown ? EyeOff : Eye}
              aria-expanded={hiddenShown}
              onPress={() => setRevealed(!hiddenShown)}
            >
              {counted(page.hiddenCount, 'hidden passage')}
            </Button>
          )}
          <Button look="quiet" icon={Flag} shortcut="M" onPress={markInjection}>
            Mark as injection
          </Button>
        </div>
        <div className="texts">
          {page.text.length > 0 ? (
            <div className="item-text own-words" dir="auto">
              <Marked segments={page.text} showsEvidence />
            </div>
          ) : (
            <div className="item-text faint">This item has no text.</div>
          )}
          {hiddenShown && <HiddenText page={page} />}
        </div>
        <Pager of={page} onTurn={(turned) => setWanted({ page: turned })} />
        {extras && <Note item={item} saved={extras.note} />}
        {extras && <Links item={item} links={extras.links} />}
        <OtherFields fields={page.details.fields} />
        {history && <Occurrences occurrences={history.occurrences} />}
        {history && <DecisionHistory decisions={history.decisions} />}
        <WhereItWent item={item} />
      </div>
    </article>
  );
}
