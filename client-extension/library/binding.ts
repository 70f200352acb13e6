import { type ReadonlySignal, signal } from '@preact/signals';
import type { DefaultCampaign } from '../../shared/contract/world-routes';
import type { Campaign } from '../../shared/lore/world';
import { chatNote, chatOwner, openChatId, setChatNote } from '../host/chat';
import { onChatOpenedFirst, openChatKey } from '../host/chat-opening';
import { isNewChat, presetChatNote } from '../host/new-chat';
import { t } from '../host/translate';

/** The chat note: a campaign's id, `null` once the user has unbound the chat, or absent. */
const NOTE = 'campaignId';

/** Follows which campaign the open chat names. A new chat that names none takes its owner's default. */
export function followBinding(lifetime: AbortSignal) {
  const campaignId = signal<number | undefined>(undefined);
  let defaults: readonly DefaultCampaign[] | undefined;
  /** The open chat's key, if it was new as it opened. */
  let openedNew: string | undefined;

  function read(): void {
    const note = chatNote(NOTE);
    campaignId.value = openChatId() !== undefined && typeof note === 'number' ? note : undefined;
  }

  function takeDefault(): void {
    if (openedNew === undefined || openedNew !== openChatKey() || chatNote(NOTE) !== undefined) return;
    const preset = defaults?.find(({ owner }) => owner === chatOwner()?.key);
    if (!preset) return;
    presetChatNote(NOTE, preset.campaignId);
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

  async function bind(campaign: Campaign | undefined): Promise<void> {
    requireChat();
    const saved = setChatNote(NOTE, campaign?.id ?? null);
    read();
    await saved;
  }

  async function bindOnceFound(find: () => Promise<Campaign>): Promise<void> {
    const chat = requireChat();
    const campaign = await find();
    if (openChatKey() !== chat) throw new Error(t`Another chat was opened meanwhile, so no chat was bound.`);
    await bind(campaign);
  }

  onOpened();
  onChatOpenedFirst(onOpened, lifetime);
  return { campaignId: campaignId as ReadonlySignal<number | undefined>, learnDefaults, bind, bindOnceFound };
}

function requireChat(): string {
  const chat = openChatKey();
  if (chat === undefined) throw new Error(t`Open a chat first.`);
  return chat;
}
