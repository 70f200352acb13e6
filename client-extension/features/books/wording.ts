import { countBy, findKey } from 'lodash-es';
import type { BookSummary } from '../../../shared/lore/book';
import type { Behaviour, Entry } from '../../../shared/lore/entry';
import type { RuleSet } from '../../../shared/lore/rule-set';
import type { Strategy } from '../../../shared/lore/strategy';
import { t, translate } from '../../host/translate';
import { isNativeId } from '../../library/book-id';

export const RULE_SET_NAMES: Readonly<Record<RuleSet, string>> = {
  sillytavern: t`SillyTavern rules`,
  roleforge: t`RoleForge rules`,
};

export const BEHAVIOUR_NAMES: Readonly<Record<Behaviour, string>> = {
  sillytavern: 'SillyTavern',
  v3: 'Character Card V3',
  risuai: 'RisuAI',
  agnai: 'Agnai',
};

/** Says where a native book is stored or which rules a library book follows, and which other program most `entries` do. */
export function bookKindLabel({ uuid, settings }: BookSummary, entries: readonly Entry[] = []): string {
  const kind = isNativeId(uuid) ? t`World Info file` : RULE_SET_NAMES[settings.rules];
  const program = findKey(countBy(entries, 'behavesAs'), (count) => count * 2 > entries.length) ?? 'sillytavern';
  return program === 'sillytavern' ? kind : t`${kind}, entries as in ${BEHAVIOUR_NAMES[program as Behaviour]}`;
}

/** The choices of a select. A library book may have the name of a native one. */
export const bookOptions = (books: readonly BookSummary[]) =>
  books.map(({ uuid, name }) => ({ value: uuid, label: isNativeId(uuid) ? t`${name} (World Info)` : name }));

export const STRATEGY_NAMES: Readonly<Record<Strategy, string>> = {
  normal: translate('Normal', 'WI_Entry_Status_Normal'),
  constant: t`Constant`,
  vectorized: t`Vectorized`,
};

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** Formats a timestamp as a time of day if it is from today, else as a date. A native entry may have none. */
export function shortTime(iso: string): string {
  if (iso === '') return '';
  const time = new Date(iso);
  return (time.toDateString() === new Date().toDateString() ? TIME : DAY).format(time);
}

/** The choices of a select, from a table of names. */
export function optionsOf<Value extends string>(names: Readonly<Record<Value, string>>) {
  return (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }));
}

/** Shown with a setting of a native book that only RoleForge's engine knows. */
export const OWN_SCAN_NOTE = t`One of these settings is unknown to SillyTavern, so RoleForge scans the chats that use this book, by SillyTavern's rules. There is nothing to switch on. Where RoleForge is not installed, it has no effect.`;
