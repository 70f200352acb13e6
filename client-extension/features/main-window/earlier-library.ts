// Release 0.1.0 kept every library in the plugin, and did not note that in the settings. So whether an account that has
// no library in the page has one in a plugin that is switched off can only be told from the traces that it left.
import { effect, untracked } from '@preact/signals';
import { type App, STORAGE_SETTINGS } from '../../app';
import { listChatFiles } from '../../host/chat/chat-files';
import { notify } from '../../host/page/toasts';
import { setting, storedSettingNames } from '../../host/settings';
import { t } from '../../host/translate';

const RECENT_CHATS = 10;
/** The release offered these settings only with the plugin. */
const PLUGIN_SETTING = /^(fragment|story)/;
const STATES = ['unchecked', 'no-trace', 'likely', 'dismissed'] as const;

export const earlierLibrary = () =>
  setting('earlierLibrary', (stored) => STATES.find((state) => state === stored) ?? 'unchecked');

export const earlierLibraryLine = () =>
  t`Your chats or settings point to a library that is not here. If you used RoleForge’s server plugin, your books and campaigns are still in it: switch it on again to get them back.`;

/** Asked once for an account, as those settings can be changed without the plugin now. */
async function hasTraces(): Promise<boolean> {
  if (storedSettingNames().some((name) => PLUGIN_SETTING.test(name))) return true;
  return (await listChatFiles(RECENT_CHATS)).some(({ metadata }) => typeof metadata.campaignId === 'number');
}

/** Warns, once for each page load, an account that would otherwise take the page's empty library for its own. */
export function warnOfEarlierLibrary({ homes, library, windowLocation }: App, signal: AbortSignal): void {
  const state = earlierLibrary();
  let hasWarned = false;
  const showSetUp = () => {
    windowLocation.value = STORAGE_SETTINGS;
  };

  async function check(isChatBound: boolean): Promise<void> {
    if (state.peek() === 'dismissed' || (await homes.page.findLibrary())) return;
    if (isChatBound) state.value = 'likely';
    else if (state.peek() === 'unchecked') {
      const found = (await hasTraces()) ? 'likely' : 'no-trace';
      if (state.peek() === 'unchecked') state.value = found;
    }
    if (state.peek() !== 'likely' || hasWarned) return;
    hasWarned = true;
    notify('warning', earlierLibraryLine(), showSetUp);
  }

  const stop = effect(() => {
    const isChatBound = library.campaignUnavailable.value;
    // A check that fails is made again at the next page load.
    if (homes.active.value === 'page') untracked(() => check(isChatBound).catch(console.warn));
  });
  signal.addEventListener('abort', stop);
}
