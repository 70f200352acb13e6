import { place } from '../../shared/engine/placement';
import type { Winner } from '../../shared/engine/scan';
import { newEntry } from '../../shared/lore/entry';
import { type NativeEntry, toNativeEntry } from '../../shared/lore/native-entry';
import { inertText } from '../../shared/text/inert-text';
import type { Passage } from './generation-api';
import { nativeOf } from './native-books';

/** The timers are ours to keep, so the host must not start its own. */
export const withoutTimers = (entry: NativeEntry): NativeEntry => ({ ...entry, sticky: 0, cooldown: 0 });

/** What SillyTavern is handed to place in the prompt. */
export function deliveryOf(winners: readonly Winner[], passages: readonly Passage[]): NativeEntry[] {
  const entries = place(winners).map(({ candidate, entry, text }) =>
    withoutTimers({
      // The host's own entry goes back as it came, so that it is placed as the host would, however odd its fields.
      ...structuredClone(nativeOf(entry) ?? toNativeEntry(entry)),
      world: candidate.book.label.name,
      decorators: [...candidate.decorators],
      content: text,
    }),
  );
  // The host lays out ties backwards.
  return [...entries, ...passages.map(passageEntry).reverse()];
}

function passageEntry({ label, text, position }: Passage, uid: number): NativeEntry {
  const fields = { title_memo: label, content: inertText(text), insertion_position: position, insertion_order: 1000 };
  return { ...toNativeEntry(newEntry(uid, fields)), world: 'RoleForge passages', decorators: [] };
}
