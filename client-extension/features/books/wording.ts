import type { RuleSet } from '../../../shared/lore/rule-set';
import type { Strategy } from '../../../shared/lore/strategy';
import { t } from '../../host/translate';

export const RULE_SET_NAMES: Readonly<Record<RuleSet, string>> = {
  sillytavern: t`SillyTavern rules`,
  roleforge: t`RoleForge rules`,
};

export const STRATEGY_NAMES: Readonly<Record<Strategy, string>> = {
  normal: t`Normal`,
  constant: t`Constant`,
  vectorized: t`Vectorized`,
};

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** Formats a timestamp as a time of day if it is from today, else as a date. */
export function shortTime(iso: string): string {
  const time = new Date(iso);
  return (time.toDateString() === new Date().toDateString() ? TIME : DAY).format(time);
}

/** The choices of a select, from a table of names. */
export function optionsOf<Value extends string>(names: Readonly<Record<Value, string>>) {
  return (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }));
}
