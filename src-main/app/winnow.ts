import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Config } from '../config/config.ts';
import type { StartChild } from '../platform/children.ts';
import { DEFAULT_CONFIG_FILE, DEFAULT_DATA_FOLDER, MODELS_FOLDER } from '../platform/folders.ts';
import type { DownloadProgress } from '../router/backend.ts';
import { BACKEND_PLUGINS } from '../router/backends/index.ts';
import { Router, type RouterOptions } from '../router/router.ts';
import { monitor } from '../screen/monitor.ts';
import { openStore, type Store } from '../store/store.ts';
import { configWarnings, readConfig } from './configuration.ts';
import { prepareDataFolder } from './data-folder.ts';

export type { DownloadProgress };

export const DATABASE_FILE = 'winnow.db';

export interface WinnowOptions {
  readonly configFile?: string;
  readonly dataFolder?: string;
  readonly modelsFolder?: string;
  readonly startChild: StartChild;
  /** Keeps projects and items in memory, so that only the cache and the ledger persist. */
  readonly transient?: boolean;
}

export function hasDatabase({ dataFolder = DEFAULT_DATA_FOLDER }: WinnowOptions): boolean {
  return existsSync(join(dataFolder, DATABASE_FILE));
}

interface WinnowEvents {
  /** Something in the store has changed, and views of it are out of date. */
  changed: [];
  /** The owner has changed what there is to sort, or how. A run in progress should start over. */
  work: [projectId: number | null];
  /** The owner has decided something, from which the learner can learn. */
  taught: [projectId: number];
  /** Items are gone, and whatever holds a copy of them should let it go. */
  deleted: [projectId: number];
  download: [progress: DownloadProgress];
  /** Something that the owner should know, which stops nothing. It holds no item text. */
  notice: [message: string];
}

/** What every operation in `app` is handed: the store, the router and a way to start children. */
export class Winnow {
  readonly events: EventEmitter<WinnowEvents> = new EventEmitter();
  readonly configFile: string;
  readonly dataFolder: string;
  readonly modelsFolder: string;
  readonly startChild: StartChild;
  readonly transient: boolean;
  readonly store: Store;
  /** The store that holds the cache and the ledger. */
  readonly lasting: Store;
  #router: Router | undefined;

  constructor(options: WinnowOptions) {
    this.configFile = resolve(options.configFile ?? DEFAULT_CONFIG_FILE);
    this.dataFolder = resolve(options.dataFolder ?? DEFAULT_DATA_FOLDER);
    this.modelsFolder = options.modelsFolder ?? MODELS_FOLDER;
    this.startChild = options.startChild;
    this.transient = options.transient ?? false;
    prepareDataFolder(this.dataFolder);
    this.lasting = openStore(join(this.dataFolder, DATABASE_FILE));
    this.store = this.transient ? this.lasting.openTransient() : this.lasting;
  }

  /** Throws `UsageError` while the configuration is broken. The store stays usable. */
  get router(): Router {
    return this.#router ?? this.loadConfig();
  }

  /** Reads the configuration again. The old router goes first, so that a broken file leaves no old permission in force. */
  loadConfig(): Router {
    this.#router?.close();
    this.#router = undefined;
    const config = readConfig(this.configFile);
    this.#router = this.routerFor(config);
    for (const warning of configWarnings(config)) this.events.emit('notice', warning);
    return this.#router;
  }

  /** A router for some other configuration. The caller closes it. */
  routerFor(config: Config, { cache, ledger }: Pick<RouterOptions, 'cache' | 'ledger'> = this.lasting): Router {
    const { startChild, modelsFolder } = this;
    const onDownload = (progress: DownloadProgress): void => void this.events.emit('download', progress);
    return new Router({
      config,
      cache,
      ledger,
      monitor,
      plugins: BACKEND_PLUGINS,
      tools: { startChild, modelsFolder, onDownload },
    });
  }

  close(): void {
    this.#router?.close();
    this.store.close();
    this.lasting.close();
  }
}
