import { resolve } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => void vi.unstubAllEnvs());

test.runIf(process.platform === 'linux').each(['/srv/xdg', 'relative/xdg'])(
  'the XDG base directory %s holds the data, the configuration and the models',
  async (base) => {
    for (const name of ['DATA', 'CONFIG', 'CACHE']) vi.stubEnv(`XDG_${name}_HOME`, `${base}/${name}`);
    vi.resetModules();
    expect({ ...(await import('./folders.ts')) }).toMatchObject({
      DEFAULT_DATA_FOLDER: resolve(base, 'DATA/winnow'),
      DEFAULT_CONFIG_FILE: resolve(base, 'CONFIG/winnow/winnow.toml'),
      MODELS_FOLDER: resolve(base, 'CACHE/winnow/models'),
    });
  },
);
