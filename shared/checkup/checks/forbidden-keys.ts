import type { Candidate } from '../../engine/indexed-book';
import { FILTER_PASSES } from '../../engine/keys/key-matcher';
import { mayHaveEffects } from '../../engine/macros';
import { FILTER_LOGIC } from '../../lore/entry';
import { type CheckupContext, haystackOf, quote } from '../checkup-context';
import { filterKeys, filterRequiresKeys, isPlain } from '../entry-traits';
import { type Finding, fixOf } from '../finding';

/** Bounds the pairs of key and filter key that are tried for one entry. Later keys are not checked. */
const MAX_PAIRS = 2500;

/** Finds an optional filter that rejects the entry whenever one of its own keys matches. */
export function forbiddenKeys(candidate: Candidate, context: CheckupContext): Finding[] {
  const { entry } = candidate;
  const { t } = context;
  const filter = filterKeys(entry);
  if (filter.length === 0 || filterRequiresKeys(entry)) return [];

  const keys = entry.key.filter(Boolean);
  const forbidden = keys
    .slice(0, Math.ceil(MAX_PAIRS / filter.length))
    .map((key) => ({ key, by: blockingFilterKeys(key, key.trim(), candidate, context) }))
    .filter(({ by }) => by.length > 0);
  const [first] = forbidden;
  if (!first) return [];

  const never =
    !entry.vectorized &&
    forbidden.length === keys.length &&
    keys.every((key) => holdsInsideWords(key, candidate, context));
  const [key, filterKey] = [quote(first.key), quote(first.by[0] ?? '')];
  const blocking = new Set(forbidden.flatMap(({ by }) => by));
  const optional_filter = filter.filter((filterKey) => !blocking.has(filterKey));
  return [
    {
      code: 'filter-forbids-key',
      uid: entry.uid,
      ...(never ? { severity: 'error', neverFires: true } : { severity: 'warning' }),
      message: never
        ? t`Its filter forbids ${filterKey}, which comes with its own key ${key}, so it never fires.`
        : t`Its filter forbids ${filterKey}, which comes with its own key ${key}, so that key does not fire it.`,
      fix:
        entry.selectiveLogic === FILTER_LOGIC.none || optional_filter.length === 0
          ? fixOf(t`Take it out of the filter`, entry, { optional_filter })
          : undefined,
    },
  ];
}

/** The filter keys that match a text made of this key alone, if they are enough to reject the entry. */
function blockingFilterKeys(key: string, text: string, candidate: Candidate, context: CheckupContext): string[] {
  const { optional_filter: filter, selectiveLogic } = candidate.entry;
  const haystack = isPlain(key) ? haystackOf(text) : undefined;
  const found = filter.filter((filterKey) =>
    filterKey === key ? !mayHaveEffects(key) : haystack && context.finds(filterKey, candidate, haystack),
  );
  return FILTER_PASSES[selectiveLogic](found.length, filter.length - found.length) ? [] : found;
}

/**
 * Whether the filter also blocks a match inside words. SillyTavern finds `red fox`, but not `fox`, in `tired foxhound`.
 */
function holdsInsideWords(key: string, candidate: Candidate, context: CheckupContext): boolean {
  const inside = `x${key.trim()}x`;
  return (
    !context.finds(key, candidate, haystackOf(inside)) || blockingFilterKeys(key, inside, candidate, context).length > 0
  );
}
