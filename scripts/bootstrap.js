// The entry of every npm script. Plain JavaScript, so that a Node that cannot run TypeScript still prints the error.
import process from 'node:process';

if (Number.parseInt(process.versions.node, 10) >= 26) {
  await import('./main.ts');
} else {
  console.error(`Winnow needs Node 26 or later, and this is ${process.version}. Install it from https://nodejs.org.`);
  process.exitCode = 1;
}
