import type { ReactNode } from 'react';
import type { ImportReport } from '../../src-preload/contract.ts';
import { closeSheet } from '../state/workspace.ts';
import { Button } from '../ui/button.tsx';
import { number } from '../ui/format.ts';
import { More, Sheet, SheetActions } from '../ui/layout.tsx';

export function ReportSheet({ report }: { report: ImportReport }): ReactNode {
  const { added, changed, known, merged, stopped, problems } = report;
  const counts = { New: added, Changed: changed, 'Already known': known, Merged: merged, Unreadable: problems.total };
  return (
    <Sheet title={stopped ? 'The import was stopped' : 'Some of it could not be read'} onClose={closeSheet}>
      <dl className="tally figure">
        {Object.entries(counts).map(([name, count]) => (
          <div key={name}>
            <dt className="faint small">{name}</dt>
            <dd>{number(count)}</dd>
          </div>
        ))}
      </dl>
      <p>
        {stopped ? 'What was read is kept. Import again for the rest' : 'Fix what is listed and import again'}: nothing
        is added twice.
      </p>
      {problems.total > 0 && (
        <ul className="problems">
          {problems.shown.map(({ source, line, cause }, index) => (
            <li key={index}>
              <h3>
                <bdi>{source}</bdi>
                {line !== null && `, line ${line}`}
              </h3>
              {cause}
            </li>
          ))}
        </ul>
      )}
      <SheetActions aside={<More of={problems} />}>
        <Button look="primary" onPress={closeSheet}>
          Close
        </Button>
      </SheetActions>
    </Sheet>
  );
}
