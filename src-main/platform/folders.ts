import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

// env-paths ignores a relative XDG directory, which would hide the database and the configuration stored under one.
for (const variable of ['XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME']) {
  process.env[variable] &&= resolve(process.env[variable]);
}
const folders = envPaths('winnow', { suffix: '' });

export const DEFAULT_DATA_FOLDER: string = folders.data;
export const DEFAULT_CONFIG_FILE: string = join(folders.config, 'winnow.toml');
export const MODELS_FOLDER: string = join(folders.cache, 'models');

/** Expands a leading `~/`, for a path that no shell has seen. */
export function withHome(path: string): string {
  return path.replace(/^~(?=[\\/])/u, homedir);
}
