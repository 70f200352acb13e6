import { isEqual, mapValues, pick } from 'lodash-es';
import type { EntryFields } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { SETTING_NAMES } from '../../../ui/wording/setting-names';
import type { Changes, FieldName } from '../saving/draft';

/** What the form has a control for: each field of an entry, with `constant` and `vectorized` as one choice. */
export type Setting = Exclude<FieldName, 'constant' | 'vectorized'> | 'strategy';

const HINTS: Readonly<Record<Setting, string>> = {
  title_memo: t`For you alone. The model never sees it.`,
  key: t`The entry’s keys: any of them in the chat fires (activates) it. End each with a comma or Enter. A /regex/i works too.`,
  content: t`What the model reads when the entry fires. Macros such as {{user}} work.`,
  strategy: t`Normal fires on its keys, constant always, vectorized also on similar meaning.`,
  enabled: t`A disabled entry is kept, and never fires.`,
  insertion_position: t`Where in the prompt the content goes.`,
  insertion_order: t`Higher goes later in the prompt, and gets the budget first.`,
  outletName: t`At the Outlet position, the content goes where {{outlet::name}} stands.`,
  ignoreBudget: t`It enters even when the lore budget is spent.`,

  behavesAs: t`The program whose reading of keys, conditions and decorators (the @@ lines at the top of the text) it follows. An import sets it.`,

  folder: t`A slash makes a folder inside another, as in People/Guards.`,
  tags: t`For finding it again. They fire nothing.`,
  locked: t`No change that a model made reaches it, and earlier ones stop applying. You can still edit it.`,

  optional_filter: t`More keys, tested by the Logic once a primary keyword is found.`,
  selectiveLogic: t`How many keys of the Optional Filter must be found.`,
  selective: t`While off, the Optional Filter is kept and ignored.`,
  caseSensitive: t`Whether “Rose” and “rose” are different keys.`,
  matchWholeWords: t`While on, “king” is not found in “walking”.`,
  depth: t`How many recent messages to search. Empty follows the book.`,
  additional_matching_sources: t`Other texts in which a key counts as found.`,

  probability: t`The chance that it enters once it has fired.`,
  useProbability: t`While off, no dice are rolled.`,
  sticky: t`Once fired, it stays without a key for this many messages (replies, under RoleForge's rules).`,
  cooldown: t`Once fired, it cannot fire again for this many messages (replies, under RoleForge's rules).`,
  delay: t`It cannot fire until the chat has this many messages (replies, under RoleForge's rules).`,

  group: t`Of the entries that fire in a group, one enters. Separate names with commas.`,
  groupWeight: t`Its share of the draw when the winner is left to chance.`,
  groupOverride: t`It beats entries without this. Then the highest order wins.`,
  useGroupScoring: t`Favours the entry with the most keys found.`,
  groupCooldown: t`Once any member has entered, the whole group stays out this long. Set it on one member: the longest counts.`,

  excludeRecursion: t`No other entry’s content can fire it.`,
  preventRecursion: t`Its content fires no other entry.`,
  wakes: t`A chosen entry still fires only if one of its keys is in this entry's text.`,
  delayUntilRecursion: t`Its Recursion Level. From 1 up, only other entries can fire it, after lower levels are done. 0 is off.`,

  triggers: t`It fires only for these kinds of generation. With none chosen, it fires for all. Quiet is a call in the background.`,
  characterFilter: t`Who knows it: in a group it enters only their prompts. With no character or tag chosen, it serves everyone.`,
  requiredCertainty: t`It stays out of the prompt until a fragment (a sealed document) that is linked to it is deciphered this far. The player is then told its title.`,

  automationId: t`The Quick Reply with this ID runs when the entry fires.`,
  displayIndex: t`Where the table lists it. The prompt is not affected.`,
  extensions: t`JSON that other extensions keep on the entry.`,
  foreign: t`JSON from its file that RoleForge does not use, kept for export.`,
};

export const SETTINGS = mapValues(HINTS, (hint, setting) => ({ label: SETTING_NAMES[setting as Setting], hint }));

export const ALL_SETTINGS = Object.keys(SETTINGS) as Setting[];

/** The settings that the form always shows. */
export const COMMON: readonly Setting[] = [
  'title_memo',
  'key',
  'content',
  'strategy',
  'insertion_order',
  'enabled',
  'insertion_position',
];

/** The form's collapsible sections. */
export const SECTIONS: readonly { title: string; settings: readonly Setting[] }[] = [
  { title: t`Decorators and conditions`, settings: ['behavesAs'] },
  { title: t`Folder, tags and lock`, settings: ['folder', 'tags', 'locked'] },
  {
    title: t`Filter and matching`,
    settings: [
      'optional_filter',
      'selectiveLogic',
      'selective',
      'caseSensitive',
      'matchWholeWords',
      'depth',
      'additional_matching_sources',
    ],
  },
  { title: t`Chance and timers`, settings: ['probability', 'useProbability', 'sticky', 'cooldown', 'delay'] },
  {
    title: t`Inclusion Group and scoring`,
    settings: ['group', 'groupWeight', 'useGroupScoring', 'groupOverride', 'groupCooldown'],
  },
  { title: t`Recursion`, settings: ['excludeRecursion', 'preventRecursion', 'wakes', 'delayUntilRecursion'] },
  { title: t`Characters and generations`, settings: ['characterFilter', 'triggers'] },
  { title: t`Fragments`, settings: ['requiredCertainty'] },
  {
    title: t`Advanced`,
    settings: ['ignoreBudget', 'outletName', 'automationId', 'displayIndex', 'extensions', 'foreign'],
  },
];

export const fieldsOf = (setting: Setting): FieldName[] =>
  setting === 'strategy' ? ['constant', 'vectorized'] : [setting];

export const valuesOf = (entry: EntryFields, setting: Setting): Changes => pick(entry, fieldsOf(setting));

export function differingSettings(one: EntryFields, other: EntryFields): Setting[] {
  return ALL_SETTINGS.filter((setting) => !isEqual(valuesOf(one, setting), valuesOf(other, setting)));
}

/** Also turns on `selective` or `useProbability` where the change would have no effect without it. */
export function withImplied(entry: EntryFields, changes: Changes): Changes {
  const addsFilter = changes.optional_filter?.some((key) => !entry.optional_filter.includes(key));
  const addsChance = changes.probability !== undefined && changes.probability < 100;
  return { ...(addsFilter && { selective: true }), ...(addsChance && { useProbability: true }), ...changes };
}
