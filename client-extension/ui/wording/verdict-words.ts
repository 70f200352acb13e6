import type { Cause, EntryRef, GroupRule, TextOrigin, TimerUnit } from '../../../shared/engine/verdict';
import { translatedList } from '../../../shared/errors/message';
import type { MatchingSource } from '../../../shared/lore/entry';
import { t } from '../../host/translate';
import { withLeniencies } from './leniency-words';

/** Looks up the title of another entry that a verdict refers to. */
export type TitleOf = (ref: EntryRef) => string | undefined;

const unknownTitle: TitleOf = () => undefined;

export const listInQuotes = (texts: readonly string[]): string => translatedList(texts.map((text) => `“${text}”`));

export function spanWords(count: number, unit: TimerUnit): string {
  if (unit === 'messages') return count === 1 ? t`1 message` : t`${count} messages`;
  return count === 1 ? t`1 reply` : t`${count} replies`;
}

export function sourceWords(source: MatchingSource): string {
  return {
    persona: t`the persona's description`,
    description: t`the character's description`,
    personality: t`the character's personality`,
    depth_prompt: t`the character's note`,
    scenario: t`the scenario`,
    creator_notes: t`the creator's notes`,
    scene: t`the scene's description`,
    world_state: t`the campaign's story state`,
  }[source];
}

function originWords(origin: TextOrigin | undefined, titleOf: TitleOf): string {
  switch (origin?.in) {
    case 'source':
      return sourceWords(origin.source);
    case 'inject':
      return t`the Author's Note or another scanned prompt`;
    case 'entry': {
      const title = titleOf(origin);
      return title === undefined ? t`another entry's text` : t`the text of “${title}”`;
    }
    default:
      return t`the chat`;
  }
}

export function causeWords(cause: Cause, titleOf = unknownTitle): string {
  switch (cause.reason) {
    case 'key':
      return withLeniencies(t`Key “${cause.key}” in ${originWords(cause.seen.origin, titleOf)}.`, cause.leniencies);
    case 'constant':
      return t`Constant: always on.`;
    case 'sticky':
      return t`Still sticky from an earlier reply.`;
    case 'decorator':
      return t`Its text starts with @@activate.`;
    case 'kept':
      return t`Kept by @@keep_activate_after_match since it first fired.`;
    case 'pinned':
      return t`Pinned in this chat.`;
    case 'forced':
      return t`Forced with /rf-force.`;
    case 'similar':
      return t`Close in meaning to the chat.`;
    case 'extension':
      return t`Put in by another extension.`;
  }
}

export function groupRuleWords(rule: GroupRule): string {
  return {
    sticky: t`The winner was sticky.`,
    taken: t`The winner got in first.`,
    priority: t`The winner has “Prioritize” on.`,
    order: t`The higher order decided.`,
    score: t`The winner matched more keys.`,
    roll: t`A weighted draw decided.`,
    quirk: t`A quirk of SillyTavern's decided.`,
  }[rule];
}
