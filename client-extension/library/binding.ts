import { effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import type { DefaultCampaign } from '../../shared/contract/world-routes';
import { chatNote, chatOwner, onChatOpened, openChatId, setChatNote } from '../host/chat';
import { isNewChat, presetChatNote } from '../host/new-chat';
import { t } from '../host/translate';

/** The chat note: a campaign's id, `null` once the user has unbound the chat, or absent. */
const NOTE = 'campaignId';

/** Follows which campaign the open chat names. A new chat that names none takes its owner's default. */
export function followBinding(defaults: ReadonlySignal<readonly DefaultCampaign[]>, lifetime: AbortSignal) {
  const campaignId = signal<number | undefined>(undefined);
  // Noted as it opens, since the defaults may arrive only after its first message.
  let newChat: string | undefined;

  function read(): void {
    const note = chatNote(NOTE);
    campaignId.value = openChatId() !== undefined && typeof note === 'number' ? note : undefined;
  }

  function takeDefault(known: readonly DefaultCampaign[]): void {
    if (newChat === undefined || newChat !== openChatId() || chatNote(NOTE) !== undefined) return;
    const preset = known.find(({ owner }) => owner === chatOwner()?.key);
    if (!preset) return;
    presetChatNote(NOTE, preset.campaignId);
    read();
  }

  function onOpened(): void {
    newChat = isNewChat() ? openChatId() : undefined;
    takeDefault(defaults.peek());
    read();
  }

  async function bind(id: number | undefined): Promise<void> {
    if (openChatId() === undefined) throw new Error(t`Open a chat first.`);
    const saved = setChatNote(NOTE, id ?? null);
    read();
    await saved;
  }

  onOpened();
  onChatOpened(onOpened, lifetime);
  const stop = effect(() => {
    const known = defaults.value;
    untracked(() => takeDefault(known));
  });
  lifetime.addEventListener('abort', stop);
  return { campaignId: campaignId as ReadonlySignal<number | undefined>, bind };
}
