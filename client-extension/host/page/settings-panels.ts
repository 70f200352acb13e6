const DRAWERS = {
  responseConfiguration: '#ai-config-button',
  formatting: '#advanced-formatting-button',
  worldInfo: '#WI-SP-button',
  userSettings: '#user-settings-button',
  extensions: '#extensions-settings-button',
} as const;

export type SettingsPanel = keyof typeof DRAWERS | 'authorsNote';

/** Opens one of SillyTavern's panels. Its controls are toggles, so one that is open already is left alone. */
export function openSettingsPanel(panel: SettingsPanel): void {
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  if (panel !== 'authorsNote') find(`${DRAWERS[panel]} > .drawer-toggle:has(.closedIcon)`)?.click();
  else if (find('#floatingPrompt')?.style.display !== 'flex') find('#option_toggle_AN')?.click();
}
