import { findAll, textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { describe, expect, it } from 'vitest';
import { reportPage, type Report } from './report.ts';

const REPORT: Report = {
  project: { name: 'Review', version: 2, criteria: 'Accept trials.', prompt: null, guard: null },
  madeAt: 0,
  stages: [
    { queue: 'accept', decidedBy: 'owner', count: 100 },
    { queue: 'reject', decidedBy: 'model', count: 1000 },
    { queue: 'reject', decidedBy: 'cache', count: 200 },
    { queue: 'reject', decidedBy: 'learner', count: 3200 },
    { queue: 'merged', decidedBy: 'owner', count: 40 },
  ],
  models: [{ model: 'small', version: 2, count: 1300 }],
  accepted: [true, false, true],
  audit: {
    begunAt: 0,
    found: 100,
    population: 4400,
    foundInPopulation: 0,
    checked: 200,
    notRejected: 0,
    unreviewed: 0,
  },
};

const elements = (report: Report) => findAll(() => true, parseDocument(reportPage(report)).children);
const words = (report: Report) => textContent(parseDocument(reportPage(report))).replace(/\s+/gu, ' ');

describe('the report', () => {
  it('counts duplicates apart, and gives the bound', () => {
    const text = words(REPORT);
    expect(text).toContain('4,540 records imported, 40 duplicates merged, 4,500 items to screen.');
    expect(text).toContain('Items that no language model read: 3,200.');
    expect(text).toContain('at least 61% of all there are');
    const cells = elements(REPORT).filter(({ name }) => name === 'td');
    expect(cells.slice(5, 10).map(textContent)).toEqual(['0', '1,200', '3,200', '0', '4,400']);
  });

  it('keeps names and criteria as text', () => {
    const typed = `</title><script>1</script><img src="x"> &amp; '`;
    const report = {
      ...REPORT,
      project: { ...REPORT.project, name: typed, criteria: typed },
      models: [{ model: typed, version: 2, count: 1300 }],
    };
    expect(elements(report).map(({ name }) => name)).toEqual(elements(REPORT).map(({ name }) => name));
    expect(words(report).split(typed)).toHaveLength(5);
  });

  it.each(['void', null] as const)('claims no bound where the audit is %s', (audit) => {
    const text = words({ ...REPORT, audit, accepted: [] });
    expect(text).toContain('no bound on recall');
    expect(text).not.toContain('95%');
  });

  it('plots a large pile in few points, and a pile without accepts as a flat line', () => {
    const line = (accepted: boolean[]) =>
      elements({ ...REPORT, accepted })
        .find(({ name }) => name === 'polyline')!
        .attribs.points!.split(' ');
    const large = line(Array.from({ length: 100_000 }, (_, index) => index < 500));
    expect(large.length).toBeLessThan(700);
    expect(large.at(-1)).toBe('660.0,10.0');
    expect(line([false])).toEqual(['56.0,130.0', '660.0,130.0']);
  });
});
