import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { _electron } from '@playwright/test';
import { scriptedServer } from '../testing/scripted-server.ts';
import { CRITERIA, expect, test } from './fixtures.ts';
import { IS_SEALED, nameServer, runSealed, tracedElectron } from './sealed-network.ts';
import { launchArguments, WinnowWindow } from './winnow-window.ts';

const HOSTILE_MAIL = `From: Grocer <grocer@sender.example>
Subject: Quinces
List-Unsubscribe: <https://unsubscribe.example/>
Disposition-Notification-To: receipt@sender.example
Content-Type: text/html; charset=utf-8

<html><head>
<base href="https://base.example/">
<meta http-equiv="refresh" content="0; url=https://refresh.example/">
<link rel="stylesheet" href="https://style.example/a.css">
<link rel="dns-prefetch" href="//dns-prefetch.example">
<link rel="preconnect" href="https://preconnect.example">
<link rel="prefetch" href="https://prefetch.example/next">
<style>
@import url(https://import.example/b.css);
@font-face { font-family: f; src: url(https://font.example/f.woff2) }
p { font-family: f; background: url(https://background.example/p.png) }
</style>
<script src="https://script.example/s.js"></script>
</head><body>
<p>Fresh fruit from the hills. See <a href="https://link.example/" ping="https://ping.example/">https://link.example/</a></p>
<img src="https://pixel.example/p.gif" srcset="https://srcset.example/p.gif 2x" onerror="fetch('https://handler.example/')">
<iframe src="https://frame.example/"></iframe>
<video autoplay src="https://video.example/v.mp4" poster="https://poster.example/p.png"></video>
<object data="https://object.example/o"></object>
<svg><image href="https://svg.example/i.png"/></svg>
<form action="https://form.example/"><input name="q" autofocus><button>Order</button></form>
</body></html>
`;

const TITLE = 'a whole job with hostile mail open reaches only the backend, and looks up no name';

// A guard that holds only sometimes has failed.
test.describe.configure({ retries: 0 });

// The test runs itself again inside the namespace, so that the window, its driver and the backend share a loopback.
if (!IS_SEALED) {
  test(TITLE, ({ bench: { folder } }) => {
    const obstacle =
      process.platform === 'linux' ? runSealed(folder, ['strace', '-e', 'trace=none', 'true']) : 'Not Linux.';
    const required = process.env.CI === 'true' && process.platform === 'linux' && process.getuid?.() === 0;
    test.skip(obstacle !== null && !required, `It needs a network namespace, ip and strace. ${obstacle}`);
    expect(obstacle).toBeNull();
    test.setTimeout(0);
    const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
    const again = [process.execPath, playwright, 'test', 'silence.spec.ts', '--output', join(folder, 'results')];
    const failure = runSealed(folder, again);
    expect(failure, failure ?? '').toBeNull();
  });
} else {
  test(TITLE, async ({ bench }) => {
    test.slow();
    expect(Object.keys(networkInterfaces()).filter((name) => !name.startsWith('sealed'))).toEqual(['lo']);
    const questions = await nameServer();
    const { executablePath, destinations } = tracedElectron(bench.folder);
    const backend = new URL(bench.server.url).host;

    async function withWindow(work: (window: WinnowWindow) => Promise<void>) {
      const app = await _electron.launch({ executablePath, args: launchArguments(bench.folder) });
      const window = new WinnowWindow(app, await app.firstWindow());
      try {
        await work(window);
      } finally {
        await window.close();
      }
    }

    bench.write('data/sample-offered', '');
    await withWindow(async (window) => {
      expect(await window.app.evaluate(({ net }) => net.isOnline())).toBe(true);
      await window.createProject('Market', CRITERIA);
      await window.importFiles(bench.write('quinces.eml', HOSTILE_MAIL));
      await window.expectCounts({ Accept: 1 });
      await window.openQueue('Accept');
      await expect(window.title).toHaveText('Quinces');
      await window.item.getByText('Fresh fruit from the hills.').click();
      await window.exportTo(join(bench.folder, 'sorted.csv'), 'CSV');
      await expect.poll(() => existsSync(join(bench.folder, 'sorted.csv'))).toBe(true);
      await expect(window.sheet).toBeHidden();
      await window.press('r');
      await window.expectCounts({ Reject: 1 });
      // A misspelt word is what would send a spelling checker for its dictionary.
      await window.projectMenu('New project');
      await window.field('Criteria').pressSequentially('Acept frute. ');
    });
    expect(bench.server.chats.map(({ item }) => item).join()).toContain('Fresh fruit');
    expect(destinations()).toEqual(new Set([backend]));
    expect(questions).toEqual([]);

    await test.step('the same observer sees a child of the app make a connection and a query', async () => {
      const decoy = await scriptedServer();
      const { host, port } = new URL(decoy.url);
      const script = bench.write(
        'control.cjs',
        `require('node:net').connect(${port}, '127.0.0.1'); require('node:dns').lookup('control.example', () => {});`,
      );
      await withWindow(async ({ app }) => {
        await app.evaluate(({ utilityProcess }, path) => void utilityProcess.fork(path), script);
        await expect.poll(() => [...destinations()]).toEqual(expect.arrayContaining([host, '127.0.0.1:53']));
        await expect.poll(() => questions.join()).toContain('control.example');
      });
      await decoy.close();
    });
  });
}
