import { z } from 'zod';
import { nothing } from './common.ts';

const menuCommand = z.strictObject({
  menu: z.enum(['File', 'Edit', 'View', 'Item', 'Go', 'Help']),
  name: z.string().max(80),
  key: z.string().max(20).optional(),
  enabled: z.boolean(),
});

export const menuChannels = {
  /** A command that the owner then chooses comes back by its name, through `onCommand`. */
  setMenus: { input: z.array(menuCommand).max(200), output: nothing },
  /** While true, closing the window or quitting needs confirmation. */
  setFormDirty: { input: z.boolean(), output: nothing },
};

export type MenuCommand = z.output<typeof menuCommand>;
