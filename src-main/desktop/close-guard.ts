import type { BrowserWindow } from 'electron';
import { confirm } from './dialogs.ts';

/** Confirms closing `window`, and so quitting, while a form holds unsaved input. Returns the setter of that state. */
export function installCloseGuard(window: BrowserWindow): (isDirty: boolean) => void {
  let isFormDirty = false;
  let isConfirming = false;

  async function confirmClose(): Promise<void> {
    isConfirming = true;
    const isConfirmed = await confirm(window, {
      message: 'Quit and discard your changes?',
      detail: 'What you entered in the open form is not saved.',
      action: 'Discard and quit',
    });
    isConfirming = false;
    if (isConfirmed) window.destroy();
  }

  window.on('close', (event) => {
    if (!isFormDirty) return;
    event.preventDefault();
    if (!isConfirming) void confirmClose();
  });
  window.webContents.on('render-process-gone', () => (isFormDirty = false));
  return (isDirty) => void (isFormDirty = isDirty);
}
