import { defineConfig, type OxlintOverride } from 'oxlint';

const FEATURES = ['sources', 'screen', 'triage', 'learner'];
const CORE = [...FEATURES, 'store', 'router', 'app', 'cli', 'desktop'];
const GUARDED = [...CORE, 'src-preload', 'src-renderer', 'scripts', 'testing'];

/** Files that may import, of the guarded folders, only `allowed`. Anyone may import a leaf. */
function layer(
  files: string,
  message: string,
  allowed: string[],
  { electron = false, but = [] as string[] } = {},
): OxlintOverride {
  const group = [
    ...(electron ? [] : ['electron', 'electron/*']),
    ...GUARDED.filter((folder) => !allowed.includes(folder)).map((folder) => `**/${folder}/**`),
    ...but,
  ];
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] } };
}

const REVEAL = { property: 'dangerouslyReveal', message: 'Use render() for a model, or preview() for a person.' };
const FOR_PEOPLE = ['preview', 'page'].map((property) => ({
  property,
  message: 'Outside text reaches a model only through render().',
}));

/** Where outside text is stored, crosses to a child process or is exported. */
const MAY_REVEAL = [
  'src-main/store/**',
  'src-main/learner/learner.ts',
  'src-main/screen/screener.ts',
  'src-main/app/agent-tools.ts',
  'src-main/router/embedder.ts',
  'src-main/output/cells.ts',
];

export default defineConfig({
  plugins: ['typescript', 'import', 'react', 'unicorn', 'oxc'],
  options: { typeAware: true },
  categories: { correctness: 'error' },
  ignorePatterns: ['out', '**/fixtures/**'],
  rules: {
    'typescript/no-floating-promises': 'error',
    'typescript/no-misused-promises': ['error', { checksVoidReturn: { attributes: false } }],
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'typescript/no-explicit-any': 'error',
    'typescript/restrict-template-expressions': ['error', { allowAny: false }],
    'typescript/restrict-plus-operands': ['error', { allowAny: false }],
    'typescript/no-base-to-string': 'error',
    'no-restricted-properties': ['error', REVEAL],
    'react/rules-of-hooks': 'error',
    'react/exhaustive-deps': 'error',
    'react/incompatible-library': 'off',
    'react/preserve-manual-memoization': 'off',
    'react/no-danger': 'error',
  },
  overrides: [
    { files: ['src-main/**'], rules: { 'no-console': 'error' } },
    { files: ['src-preload/**', 'src-renderer/**'], rules: { 'import/no-nodejs-modules': 'error' } },
    layer('src-main/**', 'A leaf imports only leaves.', []),
    ...['store', 'router'].map((name) => layer(`src-main/${name}/**`, `The ${name} imports only leaves.`, [name])),
    ...FEATURES.map((name) =>
      layer(`src-main/${name}/**`, 'This layer imports only leaves and router/interface.ts.', [name], {
        but: ['!**/router/interface.ts'],
      }),
    ),
    layer('src-main/app/**', 'The app knows nothing of its faces.', [...FEATURES, 'store', 'router', 'app']),
    layer('src-main/cli/**', 'The CLI imports only app and the leaves.', ['app', 'cli']),
    layer(
      'src-main/desktop/**',
      'The desktop imports only app, the leaves and the contract.',
      ['app', 'desktop', 'src-preload'],
      {
        electron: true,
      },
    ),
    layer('src-preload/**', 'The preload imports only electron, its contract and the leaves.', ['src-preload'], {
      electron: true,
    }),
    layer('src-renderer/**', 'The renderer imports only the contract.', [...CORE, 'src-renderer'], {
      but: [
        '**/src-main/**',
        '!**/src-preload/contract.ts',
        '!**/src-main/domain/{wording,search-terms,rule}.ts',
        '!**/src-main/criteria/rules.ts',
      ],
    }),
    { files: ['src-main/{triage,router}/**'], rules: { 'no-restricted-properties': ['error', REVEAL, ...FOR_PEOPLE] } },
    { files: MAY_REVEAL, rules: { 'no-restricted-properties': 'off' } },
    {
      files: ['**/*.test.{ts,tsx}', 'testing/**', 'e2e/**'],
      rules: {
        'no-restricted-imports': 'off',
        'no-restricted-properties': 'off',
        'import/no-nodejs-modules': 'off',
        'typescript/restrict-template-expressions': 'off',
        'typescript/restrict-plus-operands': 'off',
        'typescript/explicit-function-return-type': 'off',
      },
    },
  ],
});
