#!/usr/bin/env node
import { forkChildren } from '../platform/fork-children.ts';

// Checked before the rest is loaded, because the database library crashes an older Node without a word.
if (Number.parseInt(process.versions.node, 10) < 26) {
  process.stderr.write(
    `Winnow needs Node 26 or later, and this is ${process.version}. Install it from https://nodejs.org.\n`,
  );
  process.exit(2);
}

const childEntry = new URL(import.meta.url.endsWith('.ts') ? '../app/child.ts' : './child.js', import.meta.url);
const { runCli } = await import('./program.ts');
process.exitCode = await runCli(process.argv.slice(2), forkChildren(childEntry));
