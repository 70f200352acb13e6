import { partition } from 'lodash-es';
import { uidNumbering } from '../../../shared/native/native-file';
import { chatSteering, setChatSteering } from '../../generation/plan/chat-steering';
import { nativeEntriesOf } from '../../host/lore/native-books';
import { loadWorldInfoModules } from '../../host/lore/world-info-modules';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';

/** A native book's name is its id, so the open chat's pins and mutes have to move with it. */
export function followRename(from: string, to: string): Promise<void> {
  return setChatSteering(chatSteering().map((one) => (one.book === from ? { ...one, book: to, world: to } : one)));
}

/** SillyTavern gives a deleted entry's uid to the next new entry, which must not inherit its pin or mute. */
export async function dropDeleted(book: string): Promise<void> {
  await loadWorldInfoModules();
  const { uidOf } = uidNumbering();
  const uids = new Set((await nativeEntriesOf(book)).map((native, at) => uidOf(native, at)));
  const [deleted, kept] = partition(chatSteering(), (one) => one.book === book && !uids.has(one.uid));
  if (deleted.length === 0) return;
  const titles = deleted.map(({ comment }) => `“${comment}”`).join(', ');
  notify('info', t`Deleted, and so no longer pinned or muted in this chat: ${titles}.`);
  await setChatSteering(kept);
}
