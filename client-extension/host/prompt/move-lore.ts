// SillyTavern skips an entry whose position it does not know, and still starts its timers and runs its Quick Replies. So
// an entry is given such a position for the moment in which the entries are placed, and its text is injected at depth 0.
import { groupBy, once } from 'lodash-es';
import { DEFAULT_DEPTH, type NativeEntry, PLACES } from '../../../shared/lore/native-entry';
import { type Position, ROLES } from '../../../shared/lore/position';
import { context } from '../context';
import { moveListener, onHostEvent } from '../events';
import { promptLayout } from '../lore/prompt-layout';
import { endRole } from './end-position';
import { IN_CHAT } from './extension-prompts';
import { MOVED_LORE } from './prompt-arranger';

interface InjectionContext {
  readonly mainApi: string;
  readonly chatCompletionSettings: { readonly wi_format: string };
  setExtensionPrompt(key: string, text: string, position: number, depth: number, scan: boolean, role: number): void;
}

const NOWHERE = -1;
const ACTIVATED = 'WORLD_INFO_ACTIVATED';

const arranged = new WeakSet<NativeEntry>();
const realPositions = new WeakMap<NativeEntry, unknown>();
const movedTexts = new WeakMap<readonly NativeEntry[], string>();

/** Keeps SillyTavern from placing some entries of the scan that is ending, and sends them after the last message. */
export function moveToEnd(activated: readonly NativeEntry[], moved: readonly NativeEntry[]): void {
  listen();
  moveListener(ACTIVATED, restorePositions, 'first');
  // Last, because a Quick Reply that an entry starts may run a whole generation, with an injection of its own.
  moveListener(ACTIVATED, inject, 'last');
  for (const entry of activated) arranged.add(entry);
  // SillyTavern places only an entry whose position is a number.
  for (const entry of moved.filter((one) => typeof one.position === 'number' && !realPositions.has(one))) {
    realPositions.set(entry, entry.position);
    Object.assign(entry, { position: NOWHERE });
  }
}

const listen = once(() => {
  const { signal } = new AbortController();
  for (const listener of [restorePositions, inject]) onHostEvent(ACTIVATED, listener, signal);
});

function restorePositions(activated: readonly NativeEntry[]): void {
  const moved = activated.filter((entry) => realPositions.has(entry));
  for (const entry of moved) {
    Object.assign(entry, { position: realPositions.get(entry) });
    realPositions.delete(entry);
  }
  if (activated.some((entry) => arranged.has(entry))) movedTexts.set(activated, textOf(moved));
}

function inject(activated: readonly NativeEntry[]): void {
  const text = movedTexts.get(activated);
  if (text === undefined) return;
  context<InjectionContext>().setExtensionPrompt(MOVED_LORE, text, IN_CHAT, 0, false, ROLES.indexOf(endRole()));
}

/** The entries as SillyTavern would have written them: by place and order, after regex scripts, in its format template. */
function textOf(entries: readonly NativeEntry[]): string {
  const layout = promptLayout('normal', 'built');
  const inPromptOrder = entries.toSorted((a, b) => Number(b.order) - Number(a.order)).reverse();
  const byPlace = groupBy(inPromptOrder, (entry) => positionOf(entry).place);
  return PLACES.flatMap((place) => {
    const texts = (byPlace[place] ?? []).map((entry) =>
      layout.afterRegex(String(entry.content ?? ''), positionOf(entry)),
    );
    const text = texts.filter(Boolean).join('\n');
    if (text === '') return [];
    return place === 'beforeCharacter' || place === 'afterCharacter' ? inFormatTemplate(text) : text;
  }).join('\n');
}

function positionOf({ position, depth }: NativeEntry): Position {
  const place = PLACES[Number(position)] ?? 'depth';
  return place === 'depth' ? { place, depth: Number(depth ?? DEFAULT_DEPTH), role: 'system' } : { place };
}

function inFormatTemplate(text: string): string {
  const { mainApi, chatCompletionSettings } = context<InjectionContext>();
  const template = chatCompletionSettings.wi_format;
  return mainApi === 'openai' && template.trim() !== '' ? template.replaceAll('{0}', () => text) : text;
}
