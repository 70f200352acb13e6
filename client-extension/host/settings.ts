import { type Signal, signal } from '@preact/signals';
import { context } from './context';

interface Settings {
  readonly extensionSettings: { roleforge?: Record<string, unknown> };
  saveSettingsDebounced(): void;
}

const opened = new Map<string, Signal<unknown>>();

/**
 * One of the user's settings, kept with SillyTavern's own. Assigning to the signal saves it.
 * `read` turns whatever is stored, `undefined` at first, into a valid value.
 */
export function setting<Value>(name: string, read: (stored: unknown) => Value): Signal<Value> {
  const known = opened.get(name);
  if (known) return known as Signal<Value>;

  const initial = read(context<Settings>().extensionSettings.roleforge?.[name]);
  const current = signal(initial);
  let saved = initial;
  current.subscribe((value) => {
    if (value === saved) return;
    saved = value;
    const { extensionSettings, saveSettingsDebounced } = context<Settings>();
    extensionSettings.roleforge = { ...extensionSettings.roleforge, [name]: value };
    saveSettingsDebounced();
  });
  opened.set(name, current);
  return current;
}

export function booleanSetting(name: string, initial: boolean): Signal<boolean> {
  return setting(name, (stored) => (typeof stored === 'boolean' ? stored : initial));
}
