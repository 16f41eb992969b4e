import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch.ts';
import { PACKAGES, toolScript } from './checkout.ts';
import { ROOT } from './processes.ts';

const withText = (body) =>
  `import type { UntrustedText } from '../untrusted/untrusted-text.ts';\n` +
  `export function use(text: UntrustedText): unknown { return ${body}; }`;
const importing = (path) => `import { thing } from '${path}';\nexport const used = thing;`;

const IMPORTS = 'no-restricted-imports';
const PROPERTIES = 'no-restricted-properties';

const FAULTS = [
  ['src-main/app/template.ts', withText('`Judge ${text}`'), 'restrict-template-expressions'],
  ['src-main/app/plus.ts', withText("'Judge ' + text"), 'restrict-plus-operands'],
  ['src-main/app/string.ts', withText('String(text)'), 'no-base-to-string'],
  ['src-main/app/join.ts', withText("['Judge', text].join(' ')"), 'no-base-to-string'],
  ['src-main/app/reveal.ts', withText('text.dangerouslyReveal()'), PROPERTIES],
  ['src-main/triage/system.ts', withText('{ system: `Judge ${text}` }'), 'restrict-template-expressions'],
  ['src-main/triage/reveal.ts', withText('{ system: text.dangerouslyReveal() }'), PROPERTIES],
  ['src-main/triage/preview.ts', withText('{ system: text.preview(80) }'), PROPERTIES],
  ['src-main/router/page.ts', withText('{ system: text.page(0, 80).text }'), PROPERTIES],
  ['src-main/domain/up.ts', importing('../store/items.ts'), IMPORTS],
  ['src-main/store/across.ts', importing('../router/interface.ts'), IMPORTS],
  ['src-main/router/across.ts', importing('../store/items.ts'), IMPORTS],
  ['src-main/triage/across.ts', importing('../learner/learner.ts'), IMPORTS],
  ['src-main/learner/inside.ts', importing('../router/backends/embedded/plugin.ts'), IMPORTS],
  ['src-main/sources/up.ts', importing('../app/core.ts'), IMPORTS],
  ['src-main/app/up.ts', importing('../cli/output.ts'), IMPORTS],
  ['src-main/app/electron.ts', importing('electron'), IMPORTS],
  ['src-main/cli/electron.ts', importing('electron/main'), IMPORTS],
  ['src-main/cli/past.ts', importing('../store/items.ts'), IMPORTS],
  ['src-main/desktop/past.ts', importing('../router/interface.ts'), IMPORTS],
  ['src-preload/core.ts', importing('../src-main/app/core.ts'), IMPORTS],
  ['src-renderer/core.ts', importing('../src-main/domain/item.ts'), IMPORTS],
  ['src-renderer/bridge.ts', importing('../src-preload/bridge.ts'), IMPORTS],
  ['src-renderer/electron.ts', importing('electron'), IMPORTS],
  ['src-renderer/node.ts', importing('node:fs'), 'no-nodejs-modules'],
  ['src-renderer/danger.tsx', "export const page = <p dangerouslySetInnerHTML={{ __html: '' }} />;", 'no-danger'],
  ['src-renderer/hook.tsx', "import { useId } from 'react';\nexport const id = useId();", 'rules-of-hooks'],
  ['src-main/app/console.ts', "console.log('hello');", 'no-console'],
  ['src-main/app/floating.ts', 'Promise.resolve(1);', 'no-floating-promises'],
  ['src-main/app/any.ts', 'export const value: any = 1;', 'no-explicit-any'],
  ['src-main/app/return.ts', 'export function one() { return 1; }', 'explicit-function-return-type'],
];

const CLEAN = {
  'src-main/app/preview.ts': withText('`Reading ${text.preview(80)}`'),
  'src-main/store/items.ts': withText('text.dangerouslyReveal()') + '\nexport const thing = 1;',
  'src-main/router/interface.ts': withText("text.render('text')") + '\nexport const thing = 1;',
  'src-main/triage/ask.ts': importing('../router/interface.ts'),
  'src-main/app/core.ts': importing('../store/items.ts') + '\nexport { thing };',
  'src-main/cli/run.ts': importing('../app/core.ts'),
  'src-main/desktop/main.ts': "export { app } from 'electron';",
  'src-main/triage/across.test.ts': importing('../store/items.ts') + '\n' + withText('text.dangerouslyReveal()'),
  'src-renderer/contract.ts': importing('../src-preload/contract.ts'),
};

/** Lints `files` in a scratch copy of the project that has its real settings and its real UntrustedText. */
function findingsIn(files) {
  const settings = ['oxlint.config.ts', 'tsconfig.json'].map((name) => [name, readFileSync(join(ROOT, name))]);
  const cwd = scratchFolder({ ...files, ...Object.fromEntries(settings) });
  cpSync(join(ROOT, 'src-main/untrusted'), join(cwd, 'src-main/untrusted'), { recursive: true });
  symlinkSync(PACKAGES, join(cwd, 'node_modules'), 'junction');
  const args = [toolScript('oxlint'), '--format=json', ...Object.keys(files)];
  const report = JSON.parse(spawnSync(process.execPath, args, { cwd, encoding: 'utf8' }).stdout);
  expect(report.number_of_files).toBe(Object.keys(files).length);
  return report.diagnostics.map(({ filename, code }) => `${filename} ${/\((.+)\)/u.exec(code)?.[1]}`);
}

test('each guard fires', () => {
  const findings = findingsIn(Object.fromEntries(FAULTS));
  const missed = FAULTS.map(([file, , rule]) => `${file} ${rule}`).filter((fault) => !findings.includes(fault));
  expect(missed).toEqual([]);
});

test('code that keeps the rules passes', () => {
  expect(findingsIn(CLEAN)).toEqual([]);
});
