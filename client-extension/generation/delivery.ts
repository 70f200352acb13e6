import type { Candidate } from '../../shared/engine/indexed-book';
import { refOf } from '../../shared/engine/indexed-book';
import { arrangeForHost } from '../../shared/engine/placement';
import type { Activation, ScanResult } from '../../shared/engine/scan';
import { entryKey } from '../../shared/engine/verdict';
import { newEntry } from '../../shared/lore/entry';
import { type NativeEntry, toNativeEntry } from '../../shared/lore/native-entry';
import { escapeMacros } from '../../shared/text/escape-macros';
import { nativeKey } from '../host/lore/native-books';
import type { PromptAddition } from './generation-api';
import { nativeOf } from './native-books';

/** The timers are ours to keep, so the host must not start its own. */
export const withoutTimers = (entry: NativeEntry): NativeEntry => ({ ...entry, sticky: 0, cooldown: 0 });

/** What SillyTavern is handed to place in the prompt, in order, each with the entry that it stands for, if any. */
export type Delivery = ReadonlyMap<NativeEntry, Candidate | undefined>;

export function deliveryOf(activations: readonly Activation[], passages: readonly PromptAddition[]): Delivery {
  const delivery = new Map<NativeEntry, Candidate | undefined>();
  for (const activation of arrangeForHost(activations)) delivery.set(toHostEntry(activation), activation.candidate);
  // The host lays out ties backwards.
  for (const entry of passages.map(passageEntry).reverse()) delivery.set(entry, undefined);
  return delivery;
}

/** A scan without the winners that another extension has taken out since. Like the host's, they start no timer. */
export function withoutWithdrawn(scan: ScanResult, delivery: Delivery, activated: readonly NativeEntry[]): ScanResult {
  const stayed = new Set(activated.map(nativeKey));
  const withdrawn = new Set<string>();
  for (const [entry, candidate] of delivery) {
    if (candidate && !stayed.has(nativeKey(entry))) withdrawn.add(entryKey(refOf(candidate)));
  }
  return {
    ...scan,
    activations: scan.activations.filter(({ candidate }) => !withdrawn.has(entryKey(refOf(candidate)))),
    timers: scan.timers.filter((timer) => !(timer.fresh && withdrawn.has(entryKey(timer)))),
  };
}

function toHostEntry({ candidate, entry, text }: Activation): NativeEntry {
  return withoutTimers({
    // The host's own entry goes back as it came, so that it is placed as the host would, however odd its fields.
    ...structuredClone(nativeOf(entry) ?? toNativeEntry(entry)),
    world: candidate.book.label.name,
    decorators: [...candidate.decorators],
    content: text,
  });
}

function passageEntry({ label, text, position }: PromptAddition, uid: number): NativeEntry {
  const fields = {
    title_memo: label,
    content: escapeMacros(text),
    insertion_position: position,
    insertion_order: 1000,
  };
  return { ...toNativeEntry(newEntry(uid, fields)), world: 'RoleForge passages', decorators: [] };
}
