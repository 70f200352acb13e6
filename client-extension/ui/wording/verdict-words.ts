import type {
  Cause,
  EntryRef,
  GroupRule,
  Rejection,
  TextOrigin,
  TimerUnit,
  Verdict,
} from '../../../shared/engine/verdict';
import { FILTER_LOGIC, type MatchingSource } from '../../../shared/lore/entry';
import { t } from '../../host/translate';

/** Looks up the title of another entry that a verdict refers to. */
export type TitleOf = (ref: EntryRef) => string | undefined;

const unknownTitle: TitleOf = () => undefined;

export const quoted = (texts: readonly string[]): string => texts.map((text) => `“${text}”`).join(', ');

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
    world_state: t`the campaign's world state`,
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
      return t`Key “${cause.key}” in ${originWords(cause.seen.origin, titleOf)}`;
    case 'constant':
      return t`Always on`;
    case 'sticky':
      return t`Still sticky from an earlier reply`;
    case 'decorator':
      return t`Its text starts with @@activate`;
    case 'forced':
      return t`Forced with /rf-force`;
    case 'similar':
      return t`Close in meaning to the chat`;
    case 'extension':
      return t`Put in by another extension`;
  }
}

export function groupRuleWords(rule: GroupRule): string {
  return {
    sticky: t`by being sticky`,
    taken: t`by getting in first`,
    priority: t`by being prioritised`,
    order: t`by the higher order`,
    score: t`by matching more keys`,
    roll: t`by a weighted draw`,
    quirk: t`by a quirk of SillyTavern's`,
  }[rule];
}

/** The user-facing text for a rejection: what stopped the entry, and the change that would let it in. */
export interface RejectionWords {
  readonly why: string;
  readonly remedy: string;
}

type Of<Reason extends Rejection['reason']> = Rejection & { readonly reason: Reason };
type Wording = {
  readonly [R in Rejection['reason']]: (rejection: Of<R>, titleOf: TitleOf) => readonly [string, string];
};

const REJECTIONS: Wording = {
  disabled: () => [t`It is switched off.`, t`Switch it on.`],
  twin: ({ book }) => [
    t`The same entry is in ${book}, which is active in SillyTavern, and only that one is used.`,
    t`Deactivate that book to use this copy.`,
  ],
  'wrong-trigger': ({ trigger }) => [
    t`It is limited to other kinds of generation than “${trigger}”.`,
    t`Add that kind to its triggers, or clear them.`,
  ],
  'wrong-character': () => [t`Its character filter rules out the one who speaks.`, t`Change or clear the filter.`],
  delayed: ({ left, unit }) => [t`Its delay has ${spanWords(left, unit)} to run.`, t`Play on, or lower its delay.`],
  cooling: ({ left, unit }) => [
    t`Its cooldown has ${spanWords(left, unit)} to run.`,
    t`Play on, or force it with /rf-force.`,
  ],
  'awaits-recursion': ({ level }) => [
    t`It waits for recursion of level ${level}, which the scan did not reach.`,
    t`Turn off “delay until recursion”.`,
  ],
  'excluded-from-recursion': () => [
    t`Its key is only in another entry's text, and it is excluded from recursion.`,
    t`Let other entries trigger it.`,
  ],
  'recursion-off': () => [
    t`Its key is only in another entry's text, and recursion is off.`,
    t`Turn on recursion for its book, or in the World Info settings.`,
  ],
  'recursion-limit': ({ limit }) => [
    t`It lies further down a chain of entries than the limit of ${limit} steps.`,
    t`Raise the recursion limit.`,
  ],
  decorator: () => [t`Its text starts with @@dont_activate.`, t`Remove that line.`],
  'no-keys': () => [t`It has no keys.`, t`Give it a key, or make it constant.`],
  'no-key-found': () => [
    t`None of its keys is in the scanned text.`,
    t`Mention one, or add a key that the story uses.`,
  ],
  'runaway-pattern': ({ key }) => [
    t`Its pattern ${key} ran too long and was set aside.`,
    t`Simplify the pattern: a repeat inside a repeat is the usual cause.`,
  ],
  filter: filterWords,
  'lost-group': groupWords,
  'lost-roll': ({ rolled, chance }) => [
    rolled === undefined
      ? t`It lost its roll, with a chance of ${chance}%.`
      : t`It rolled ${Math.ceil(rolled)} and needed ${chance} or less.`,
    t`Swipe to roll again, or raise its probability.`,
  ],
  'over-budget': ({ budget, limit }) => [
    budget === 'book'
      ? t`It did not fit in its book's budget of ${limit} tokens.`
      : t`It did not fit in the World Info budget of ${limit} tokens.`,
    t`Raise the budget or its order, or shorten it.`,
  ],
};

function filterWords({ key, logic, found, missing }: Of<'filter'>): [string, string] {
  if (logic === FILTER_LOGIC.any) {
    return [
      t`“${key}” was found, but its filter also needs one of ${quoted(missing)}.`,
      t`Mention one, or clear the filter.`,
    ];
  }
  if (logic === FILTER_LOGIC.all) {
    return [
      t`“${key}” was found, but its filter also needs ${quoted(missing)}.`,
      t`Mention what is missing, or loosen the filter.`,
    ];
  }
  return [
    t`“${key}” was found, but so was ${quoted(found)}, which its filter forbids.`,
    t`Take that out of the filter.`,
  ];
}

function groupWords({ group, by, winner }: Of<'lost-group'>, titleOf: TitleOf): [string, string] {
  if (by === 'quirk') {
    return [
      t`SillyTavern's rules dropped it while settling the group “${group}”. That happens when an entry is in several groups, or is both sticky and on cooldown.`,
      t`Keep each entry to one group, or switch the book to RoleForge's rules.`,
    ];
  }
  const title = winner && titleOf(winner);
  return [
    title === undefined
      ? t`Another entry won the group “${group}” ${groupRuleWords(by)}.`
      : t`“${title}” won the group “${group}” ${groupRuleWords(by)}.`,
    t`Take it out of the group to have both.`,
  ];
}

export function rejectionWords(rejection: Rejection, titleOf = unknownTitle): RejectionWords {
  const wording = REJECTIONS[rejection.reason] as (rejection: Rejection, titleOf: TitleOf) => readonly [string, string];
  const [why, remedy] = wording(rejection, titleOf);
  return { why, remedy };
}

/** One sentence for either kind of verdict. */
export function verdictWords(verdict: Verdict): string {
  return verdict.active ? `${causeWords(verdict.cause)}.` : rejectionWords(verdict.rejection).why;
}
