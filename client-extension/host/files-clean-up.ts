// SillyTavern's Clean-Up offers every file in `user/files/` for deletion unless a list of attachments names it.
import { context } from './context';
import { fileUrl } from './files';

/** Clean-Up reads every character's list, and the Data Bank only the open character's. No avatar has this name. */
const OWNER = 'roleforge';

interface Settings {
  readonly extensionSettings: { character_attachments?: Record<string, unknown> };
  saveSettingsDebounced(): void;
}

function protectedUrls(): unknown[] {
  const list = context<Settings>().extensionSettings.character_attachments?.[OWNER];
  return Array.isArray(list) ? list.map((attachment) => attachment?.url) : [];
}

/** Whether the settings name any file of ours. They go on doing so when the files are lost. */
export const isProtectingFiles = (): boolean => protectedUrls().length > 0;

let isUnsaved = false;

/**
 * Lists the files as attachments. `upcoming` names those that may be written soon, so that the settings, which are
 * uploaded whole, are seldom saved for this. Without `save`, the list waits for whatever saves the settings next.
 */
export function protectFromCleanUp(
  needed: readonly string[],
  upcoming: readonly string[],
  { save }: { save: boolean },
) {
  const { extensionSettings, saveSettingsDebounced } = context<Settings>();
  const listed = new Set(protectedUrls());
  if (!needed.every((name) => listed.has(fileUrl(name)))) {
    const list = [...new Set([...needed, ...upcoming])].map((name) => ({ url: fileUrl(name) }));
    extensionSettings.character_attachments = { ...extensionSettings.character_attachments, [OWNER]: list };
    isUnsaved = true;
  }
  if (!save || !isUnsaved) return;
  isUnsaved = false;
  saveSettingsDebounced();
}
