import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { DefaultCampaign } from '../../shared/contract/world-routes';
import type { Campaign } from '../../shared/lore/world';
import { chatOwner, isNewChat, openChatId, openChatKey, requireOpenChat } from '../host/chat/chat';
import { onChatOpenedFirst } from '../host/chat/chat-events';
import { getChatMetadata, saveChatMetadata, setChatMetadata } from '../host/chat/chat-metadata';
import { t } from '../host/translate';

/** The chat note: a campaign's id, `null` once the user has unbound the chat, or absent. */
const NOTE = 'campaignId';
/** Beside it, so that a chat from another library does not join the campaign that has its id here. */
const UUID_NOTE = 'campaignUuid';

/** Known before the library has loaded, and so before anyone can tell whether that campaign exists. */
export const chatHasCampaignId = (): boolean => typeof getChatMetadata(NOTE) === 'number';

/** Follows which campaign the open chat names. A new chat that names none takes its owner's default. */
export function watchChatBinding(campaigns: ReadonlySignal<readonly Campaign[]>, lifetime: AbortSignal) {
  const named = signal<{ id: number; uuid: unknown } | undefined>(undefined);
  const campaign = computed(() => {
    const noted = named.value;
    return campaigns.value.find(({ id, uuid }) => id === noted?.id && uuid === (noted.uuid ?? uuid));
  });
  let defaults: readonly DefaultCampaign[] | undefined;
  /** The open chat's key, if it was new as it opened. */
  let openedNew: string | undefined;

  function read(): void {
    const id = getChatMetadata(NOTE);
    named.value =
      openChatId() !== undefined && typeof id === 'number' ? { id, uuid: getChatMetadata(UUID_NOTE) } : undefined;
  }

  function takeDefault(): void {
    if (openedNew === undefined || openedNew !== openChatKey() || getChatMetadata(NOTE) !== undefined) return;
    const preset = defaults?.find(({ owner }) => owner === chatOwner()?.key);
    const chosen = campaigns.peek().find(({ id }) => id === preset?.campaignId);
    if (!chosen) return;
    setChatMetadata(UUID_NOTE, chosen.uuid);
    setChatMetadata(NOTE, chosen.id);
    read();
  }

  function onOpened(): void {
    openedNew = isNewChat() ? openChatKey() : undefined;
    takeDefault();
    read();
  }

  /** The first list may arrive after a chat's first message. A default chosen later leaves a played chat alone. */
  function learnDefaults(loaded: readonly DefaultCampaign[]): void {
    const isFirst = defaults === undefined;
    defaults = loaded;
    if (isFirst || isNewChat()) takeDefault();
  }

  async function bind(chosen: Campaign | undefined): Promise<void> {
    requireOpenChat();
    setChatMetadata(UUID_NOTE, chosen?.uuid);
    const saved = saveChatMetadata(NOTE, chosen?.id ?? null);
    read();
    await saved;
  }

  async function bindOnceFound(find: () => Promise<Campaign>): Promise<void> {
    const chat = requireOpenChat();
    const found = await find();
    if (openChatKey() !== chat) throw new Error(t`Another chat was opened meanwhile, so no chat was bound.`);
    await bind(found);
  }

  onOpened();
  onChatOpenedFirst(onOpened, lifetime);
  const isUnresolved = computed(() => named.value !== undefined && campaign.value === undefined);
  return { campaign, isUnresolved, learnDefaults, bind, bindOnceFound };
}
