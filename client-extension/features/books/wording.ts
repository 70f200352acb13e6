import type { RuleSet } from '../../../shared/lore/book';
import { type Position, parsePosition, type Role } from '../../../shared/lore/position';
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

export const PLACE_NAMES: Readonly<Record<Position['place'], string>> = {
  beforeCharacter: t`Before character`,
  afterCharacter: t`After character`,
  beforeExamples: t`Before examples`,
  afterExamples: t`After examples`,
  noteTop: t`Top of Author's Note`,
  noteBottom: t`Bottom of Author's Note`,
  depth: t`In the chat`,
  outlet: t`Outlet`,
};

export const ROLE_NAMES: Readonly<Record<Role, string>> = { system: t`System`, user: t`User`, assistant: t`Assistant` };

export function positionName(insertionPosition: string): string {
  const position = parsePosition(insertionPosition);
  if (!position) return t`Nowhere`;
  return position.place === 'depth'
    ? t`Depth ${position.depth}, ${ROLE_NAMES[position.role]}`
    : PLACE_NAMES[position.place];
}

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** The time for today, else the day. */
export function shortTime(iso: string): string {
  const time = new Date(iso);
  return (time.toDateString() === new Date().toDateString() ? TIME : DAY).format(time);
}

/** The choices of a select, from a table of names. */
export function optionsOf<Value extends string>(names: Readonly<Record<Value, string>>) {
  return (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }));
}
