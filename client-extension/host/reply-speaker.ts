import type { ScanInput } from '../../shared/engine/scan-input';
import type { Message } from '../../shared/lore/message';
import { context } from './context';
import { speaker } from './scan-setting';

/** Tells who wrote each reply of the open chat. Only a group's replies name their character. */
export function replySpeakers(): (reply: Message) => ScanInput['speaker'] {
  const { tagMap } = context<{ tagMap: Readonly<Record<string, string[] | undefined>> }>();
  const usual = speaker();
  return ({ original_avatar: avatar }) =>
    avatar ? { file: avatar.replace(/\.[^/.]+$/, ''), tags: tagMap[avatar] ?? [] } : usual;
}
