import { onTestFinished } from 'vitest';
import { configFrom } from '../src-main/app/configuration.ts';
import { parseConfig } from '../src-main/config/config-file.ts';
import { BACKEND_PLUGINS } from '../src-main/router/backends/index.ts';
import { Router } from '../src-main/router/router.ts';
import { monitor } from '../src-main/screen/monitor.ts';
import { IN_MEMORY } from '../src-main/store/sql.ts';
import { openStore } from '../src-main/store/store.ts';
import { UntrustedText } from '../src-main/untrusted/untrusted-text.ts';
import { startChild } from './children.ts';
import { scriptedServer, type Script } from './scripted-server.ts';

export { signal } from './backends.ts';

/** A scripted server that lasts as long as the test. */
export async function serverFor(script?: Script) {
  const server = await scriptedServer(script);
  onTestFinished(() => server.close());
  return server;
}

/** An address on this machine where nothing listens any more. */
export async function deadServer() {
  const server = await scriptedServer();
  await server.close();
  return server;
}

export function routerFor(toml: string, store = openStore(IN_MEMORY), plugins = BACKEND_PLUGINS) {
  const config = configFrom(parseConfig(toml, 'test.toml'), 'test.toml');
  const router = new Router({
    config,
    ...store,
    monitor,
    plugins,
    tools: { startChild, modelsFolder: '', onDownload() {} },
  });
  onTestFinished(() => router.close());
  return { router, store };
}

export const BRIEF = { criteria: 'Accept invoices. Reject adverts.', prompt: null, guard: null };

export function judged(text: string, confidential = false, source = 'pile.csv') {
  const wrap = (plain: string) => new UntrustedText(plain, confidential);
  return { title: wrap(''), text: wrap(text), source: wrap(source), sender: wrap(''), fields: wrap('{}') };
}
