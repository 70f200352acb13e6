import { signal } from '@preact/signals';
import type { SteerMode } from '../../../shared/engine/scan-input';
import { type EntryRef, sameEntry } from '../../../shared/engine/verdict';
import type { StoredSteer } from '../../../shared/record/steering';
import { getChatMetadata, saveChatMetadata, setChatMetadata } from '../../host/chat/chat-metadata';

const FIELD = 'steering';

const writes = signal(0);

/** The open chat's pins and mutes, oldest first. A view or an effect that reads them runs again after each change. */
export function chatSteering(): StoredSteer[] {
  void writes.value;
  const stored = getChatMetadata(FIELD);
  return Array.isArray(stored) ? stored.filter((one) => one?.mode === 'pinned' || one?.mode === 'muted') : [];
}

export function steerModeOf(ref: EntryRef): SteerMode | undefined {
  return chatSteering().find((steer) => sameEntry(steer, ref))?.mode;
}

/** The next generation sees the change at once. The promise resolves when the chat is saved. */
export function setChatSteering(steering: readonly StoredSteer[]): Promise<void> {
  const saved = saveChatMetadata(FIELD, steering.length > 0 ? steering : undefined);
  writes.value++;
  return saved;
}

/** As `setChatSteering`, but saved only with the chat's next message. Use this while chats may be switching. */
export function correctChatSteering(steering: readonly StoredSteer[]): void {
  setChatMetadata(FIELD, steering.length > 0 ? steering : undefined);
  writes.value++;
}
