import type { Entry } from '../../lore/entry';
import { type Position, parsePosition, type Role } from '../../lore/position';
import type { DecoratorName, Decorators } from './decorators';

/** Where an entry's decorators send its text, in place of its own position. */
export type Destination = Readonly<
  | { to: 'position'; position: Position; outletName?: string }
  /** After this many messages, counted from the start of the chat. */
  | { to: 'from-oldest'; messages: number; role: Role }
  /** Into the text of the active entry with this title. */
  | { to: 'entry'; title: string }
  /** To a part of RisuAI's prompt that SillyTavern does not have, or cannot rewrite. The text is not sent. */
  | { to: 'nowhere' }
>;

type PlacedEntry = Pick<Entry, 'behavesAs' | 'insertion_position'>;

/** SillyTavern drops text at a greater depth. */
export const MAX_DEPTH = 10_000;

const BEFORE: Position = { place: 'beforeCharacter' };
const AFTER: Position = { place: 'afterCharacter' };
const LAST: Position = { place: 'depth', depth: 0, role: 'system' };

/** For each part of RisuAI's prompt template, the nearest of SillyTavern's positions after it and before it. */
const PROMPT_PARTS = new Map<string, readonly [after: Position, before: Position]>([
  ['main', [BEFORE, BEFORE]],
  ['persona', [AFTER, BEFORE]],
  ['description', [AFTER, BEFORE]],
  ['authornote', [{ place: 'noteBottom' }, { place: 'noteTop' }]],
  ['globalNote', [LAST, LAST]],
  ['jailbreak', [LAST, LAST]],
]);

/** `undefined` if the decorators leave the entry at its own position. */
export function destinationOf(entry: PlacedEntry, decorators: Decorators): Destination | undefined {
  const { inject_lore, inject_at, inject_prepend, inject_replace, position } = decorators;
  if (inject_lore) return { to: 'entry', title: inject_lore };
  if (inject_at || inject_prepend || inject_replace) {
    const nearest = inject_replace ? undefined : PROMPT_PARTS.get(inject_at ?? '')?.[inject_prepend ? 1 : 0];
    return nearest ? { to: 'position', position: nearest } : { to: 'nowhere' };
  }
  if (position?.startsWith('pt_')) {
    return { to: 'position', position: { place: 'outlet' }, outletName: position.slice('pt_'.length) };
  }
  if (position) return { to: 'position', position: position === 'before_desc' ? BEFORE : AFTER };
  return amongMessages(entry, decorators);
}

function amongMessages(entry: PlacedEntry, decorators: Decorators): Destination | undefined {
  const own = parsePosition(entry.insertion_position);
  const ownDepth = own?.place === 'depth' ? own : undefined;
  const role = decorators.role ?? ownDepth?.role ?? 'system';
  const atDepth = (depth: number): Destination => ({
    to: 'position',
    position: { place: 'depth', depth: Math.min(Math.max(depth, 0), MAX_DEPTH), role },
  });
  const fromOldest = (messages: number): Destination => ({ to: 'from-oldest', messages: Math.max(messages, 0), role });

  // RisuAI has the specification's two directions the other way round, except for `@@depth 0`.
  const isRisu = entry.behavesAs === 'risuai';
  const { depth, reverse_depth: reversed, end } = decorators;
  if (end) return atDepth(0);
  if (depth !== undefined) return isRisu && depth > 0 ? fromOldest(depth) : atDepth(depth);
  if (reversed !== undefined) return isRisu ? atDepth(reversed) : fromOldest(reversed);
  return ownDepth && decorators.role ? atDepth(ownDepth.depth) : undefined;
}

/** The decorators of an entry that are valid and still have no effect here. */
export function unheededDecorators(entry: PlacedEntry, decorators: Decorators): DecoratorName[] {
  const destination = destinationOf(entry, decorators);
  const isAmongMessages =
    destination?.to === 'from-oldest' ||
    (destination?.to === 'position' && destination.position.place === 'depth' && !decorators.inject_at);
  const unheeded: DecoratorName[] = [
    // SillyTavern gives lore a role of its own only among the messages.
    ...(isAmongMessages || decorators.role === 'system' ? [] : (['role'] as const)),
    // RisuAI reads this one and does nothing with it.
    ...(entry.behavesAs === 'risuai' ? (['disable_ui_prompt'] as const) : []),
    ...(destination?.to === 'nowhere' ? (['inject_at', 'inject_prepend', 'inject_replace'] as const) : []),
  ];
  return unheeded.filter((name) => decorators[name] !== undefined);
}
