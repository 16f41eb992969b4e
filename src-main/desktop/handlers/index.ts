import type { Handlers } from '../../../src-preload/contract.ts';
import { installCloseGuard } from '../close-guard.ts';
import { installMenu } from '../menu.ts';
import type { Context } from './context.ts';
import { criteriaHandlers } from './criteria.ts';
import { exportHandlers } from './export.ts';
import { firstRunHandlers } from './first-run.ts';
import { itemHandlers } from './items.ts';
import { listHandlers } from './lists.ts';
import { overviewHandlers } from './overview.ts';
import { projectHandlers } from './projects.ts';
import { readerHandlers } from './reader.ts';
import { recallHandlers } from './recall.ts';
import { screeningHandlers } from './screening.ts';
import { settingsHandlers } from './settings.ts';
import { sourceHandlers } from './sources.ts';
import { usageHandlers } from './usage.ts';

export function createHandlers(context: Context): Handlers {
  return {
    ...overviewHandlers(context),
    ...projectHandlers(context),
    ...sourceHandlers(context),
    ...exportHandlers(context),
    ...itemHandlers(context),
    ...listHandlers(context),
    setMenus: (commands) => installMenu(commands, (name) => context.window.webContents.send('command', name)),
    setFormDirty: installCloseGuard(context.window),
    ...criteriaHandlers(context),
    ...readerHandlers(context),
    ...firstRunHandlers(context),
    ...recallHandlers(context),
    ...usageHandlers(context),
    ...screeningHandlers(context),
    ...settingsHandlers(context),
  };
}
