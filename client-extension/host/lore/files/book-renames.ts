import { difference } from 'lodash-es';
import { onHostEvent } from '../../events';
import { cachedBook } from '../native-books';
import { loadWorldInfoModules, type NativeBookFile } from '../world-info-modules';
import { worldInfoNames } from './world-info-files';

/** Calls `listener` when SillyTavern has fetched the names of its books again. It has no event for that. */
export function onWorldInfoListed(listener: () => void, signal: AbortSignal): void {
  const list = document.querySelector('#world_editor_select');
  if (!list) return;
  const observer = new MutationObserver(listener);
  observer.observe(list, { childList: true });
  signal.addEventListener('abort', () => observer.disconnect());
}

/** SillyTavern's editor fills in the missing fields of its own copy, so only uids and texts are compared. */
function hasSameEntries(one: NativeBookFile | undefined, other: NativeBookFile): boolean {
  const [these, those] = [Object.values(one?.entries ?? {}), Object.values(other.entries ?? {})];
  return (
    one !== undefined &&
    these.length === those.length &&
    these.every(({ uid, content }, at) => uid === those[at]?.uid && (content ?? '') === (those[at]?.content ?? ''))
  );
}

/**
 * Calls `listener` when one of the `watched` native books is renamed. SillyTavern does not announce a rename: it saves
 * the same entries under the new name, deletes the old file and lists its books again.
 */
export function onNativeBookRenamed(
  watched: () => readonly string[] | Promise<readonly string[]>,
  listener: (from: string, to: string) => void,
  signal: AbortSignal,
): void {
  let copied: { readonly from: readonly string[]; readonly to: string; readonly names: string[] } | undefined;

  async function onSaved(to: string, file: NativeBookFile): Promise<void> {
    const candidates = await watched();
    if (candidates.length === 0) return;
    const names = await worldInfoNames();
    // An edit to a duplicate also saves the same entries, and its original may be deleted at any later time.
    if (names.includes(to)) return;
    await loadWorldInfoModules();
    const from = candidates.filter((name) => names.includes(name) && hasSameEntries(cachedBook(name), file));
    if (from.length > 0) copied = { from, to, names };
  }

  async function onListed(): Promise<void> {
    if (!copied) return;
    const { from, to, names: before } = copied;
    copied = undefined;
    const names = await worldInfoNames();
    // The server drops the characters that a file name cannot hold.
    const newName = names.includes(to) ? to : difference(names, before)[0];
    if (newName !== undefined) for (const oldName of difference(from, names)) listener(oldName, newName);
  }

  onHostEvent('WORLDINFO_UPDATED', onSaved, signal);
  onWorldInfoListed(onListed, signal);
}
