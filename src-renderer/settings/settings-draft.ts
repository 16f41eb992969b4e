import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { SettingsForm } from '../../src-preload/contract.ts';

interface SettingsDraft {
  form: SettingsForm | null;
  newBackendName: string;
}

/** Unsaved edits in Settings. They persist across screens and restarts. */
export const useSettingsDraft = create(
  persist<SettingsDraft>(() => ({ form: null, newBackendName: '' }), { name: 'settings-draft' }),
);

export function setForm(form: SettingsForm | null): void {
  useSettingsDraft.setState({ form });
}

export function setNewBackendName(newBackendName: string): void {
  useSettingsDraft.setState({ newBackendName });
}
