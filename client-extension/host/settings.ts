import { type Signal, signal } from '@preact/signals';
import { context } from './context';

interface Settings {
  readonly extensionSettings: { roleforge?: Record<string, unknown> };
  saveSettingsDebounced(): void;
}

const signalsByName = new Map<string, Signal<unknown>>();

/**
 * One of RoleForge's settings, stored in SillyTavern's `extension_settings`. Assigning to the signal saves it. `parse`
 * turns whatever is stored, `undefined` at first, into a valid value.
 */
export function setting<Value>(name: string, parse: (stored: unknown) => Value): Signal<Value> {
  const existing = signalsByName.get(name);
  if (existing) return existing as Signal<Value>;

  const initial = parse(context<Settings>().extensionSettings.roleforge?.[name]);
  const current = signal(initial);
  let saved = initial;
  current.subscribe((value) => {
    if (value === saved) return;
    saved = value;
    const { extensionSettings, saveSettingsDebounced } = context<Settings>();
    extensionSettings.roleforge = { ...extensionSettings.roleforge, [name]: value };
    saveSettingsDebounced();
  });
  signalsByName.set(name, current);
  return current;
}

export const storedSettingNames = (): string[] => Object.keys(context<Settings>().extensionSettings.roleforge ?? {});

export function booleanSetting(name: string, initial: boolean): Signal<boolean> {
  return setting(name, (stored) => (typeof stored === 'boolean' ? stored : initial));
}
