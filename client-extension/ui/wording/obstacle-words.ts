import type { DecoratorName, Decorators } from '../../../shared/engine/decorators/decorators';
import type { NearKey, Obstacle } from '../../../shared/engine/explain/why-not';
import type { BookLabel } from '../../../shared/engine/indexed-book';
import type { EntryRef, Verdict } from '../../../shared/engine/verdict';
import { FILTER_LOGIC } from '../../../shared/lore/entry';
import { t } from '../../host/translate';
import { REQUIRED_CERTAINTY_NAMES } from './certainty-names';
import { stepsLabel } from './labels';
import { leniencyWords, withLeniencies } from './leniency-words';
import { BOOK_SETTING_NAMES, SETTING_NAMES, type SettingNames, SOURCE_NAMES, TRIGGER_NAMES } from './setting-names';
import { causeWords, groupRuleWords, listInQuotes, sourceWords, spanWords, type TitleOf } from './verdict-words';

/** What stopped an entry, and the change that removes that obstacle. */
export interface ObstacleWords {
  readonly why: string;
  readonly remedy: string;
}

/** What the words can refer to. */
export interface WordingContext {
  /** The book of the entry that was kept out. */
  readonly book?: BookLabel;
  /** The decorators of the entry that was kept out. A remedy names the line where one overrules a setting. */
  readonly decorators?: Decorators;
  readonly decoratorsOf?: (ref: EntryRef) => Decorators | undefined;
  readonly titleOf?: TitleOf;
  readonly bookOf?: (ref: EntryRef) => BookLabel | undefined;
}

type Of<Reason extends Obstacle['reason']> = Obstacle & { readonly reason: Reason };
type Words = readonly [why: string, remedy: string];
type Wording = {
  readonly [R in Obstacle['reason']]: (obstacle: Of<R>, names: SettingNames, context: WordingContext) => Words;
};

const WORDING: Wording = {
  'awaits-fragment': ({ required }, names) => [
    t`It waits for a fragment that is linked to it, in this chat's campaign. “${names.requiredCertainty}” is set to “${REQUIRED_CERTAINTY_NAMES[required]}”.`,
    t`Decipher more in the side panel. If you wrote it, check that a fragment is linked to it. Opening it may spoil the story.`,
  ],
  muted: () => [t`It is muted in this chat.`, t`Unmute it.`],
  disabled: ({ rewound }, names) =>
    rewound
      ? [
          t`It is rolled back: the reply that it was generated from has been swiped away or deleted, or is in another branch.`,
          t`Go back to that reply, or open the entry and press “Keep it anyway”.`,
        ]
      : [t`It is switched off.`, t`Turn on “${names.enabled}”.`],
  twin: ({ book }) => [
    t`The same entry is in ${book}, which is active in SillyTavern, and only that one is used.`,
    t`Deactivate that book to use this copy.`,
  ],
  'wrong-trigger': ({ trigger }, names) => [
    t`It is limited to other kinds of generation than “${TRIGGER_NAMES[trigger]}”.`,
    t`Clear “${names.triggers}”.`,
  ],
  'wrong-character': (_, names) => [
    t`Its character filter rules out the one who speaks.`,
    t`Change or clear “${names.characterFilter}”.`,
  ],
  delayed: ({ left, unit }, names) => [
    t`Its delay has ${spanWords(left, unit)} to run.`,
    t`Play on, or set “${names.delay}” to 0.`,
  ],
  cooling: ({ left, unit }, names) => [
    t`Its cooldown has ${spanWords(left, unit)} to run.`,
    t`Play on, or set “${names.cooldown}” to 0.`,
  ],
  'group-cooling': ({ group, left, unit }, names) => [
    t`The cooldown of its group “${group}” has ${spanWords(left, unit)} to run.`,
    t`Play on, or set “${names.groupCooldown}” to 0 on the members that have one.`,
  ],
  'awaits-recursion': (_, { delayUntilRecursion: name }) => [
    t`“${name}” keeps it out of the first pass, and no recursion could let it in later.`,
    t`Set “${name}” to 0.`,
  ],
  'excluded-from-recursion': (_, names, { decorators }) => [
    t`Other entries' text cannot trigger it.`,
    decorators?.no_recursive_search ? removeLine('no_recursive_search') : t`Turn off “${names.excludeRecursion}”.`,
  ],
  'recursion-off': (_, __, { book }) => [
    t`Only another entry's text could trigger it, and recursion is off.`,
    book && book.settings.recursive_scanning === null
      ? t`Turn on “Recursive Scan” in SillyTavern's World Info settings.`
      : t`Turn on “${BOOK_SETTING_NAMES.recursive_scanning}” in its book's settings.`,
  ],
  'recursion-limit': ({ limit }) => [
    t`It lies further down a chain of entries than its book's limit of ${stepsLabel(limit)}.`,
    t`Raise “${BOOK_SETTING_NAMES.recursion_limit}” in its book's settings.`,
  ],
  decorator: (_, names) => [t`Its text starts with @@dont_activate.`, t`Remove that line from “${names.content}”.`],
  'already-matched': () => [
    t`It fires only once in a chat, and it has fired in an earlier reply.`,
    removeLine('dont_activate_after_match'),
  ],
  'too-early': ({ after, count, of }) => [
    of === 'all'
      ? t`It waits until the chat has ${spanWords(after, 'messages')}. With the greeting, the count is ${count}.`
      : t`It waits until the character has written ${spanWords(after, 'messages')}. With the greeting, the count is ${count}.`,
    t`Play on, or remove the line @@activate_only_after from its text.`,
  ],
  'between-intervals': ({ every, count, of }) => [
    of === 'all'
      ? t`It fires only when the number of messages is a multiple of ${every}. With the greeting, the count is ${count}.`
      : t`It fires only when the number of the character's messages is a multiple of ${every}. With the greeting, the count is ${count}.`,
    t`Play on, or remove the line @@activate_only_every from its text.`,
  ],
  'wrong-greeting': ({ wanted, greeting }) => [
    t`It is only for chats that open with ${greetingWords(wanted)}, and this one opens with ${greetingWords(greeting)}.`,
    t`Start a chat with that greeting, or remove the line @@is_greeting from its text.`,
  ],
  'wrong-persona': ({ wanted }) => [
    t`It is only for the user icon “${wanted}”, and your persona has another name.`,
    t`Use a persona named “${wanted}”, or remove the line @@is_user_icon from its text.`,
  ],
  'additional-keys': ({ missing }) => [
    t`Its @@additional_keys line also needs one of ${listInQuotes(missing)}.`,
    t`Mention one, or remove that line from its text.`,
  ],
  'excluded-keys': ({ found, by }) => [
    t`The scanned text has ${listInQuotes(found)}, which its @@${by} line forbids.`,
    removeLine(by),
  ],
  'no-keys': (_, names) => [
    t`It has no keys.`,
    t`Add a word that the story uses to “${names.key}”, or make it constant.`,
  ],
  'no-key-found': (_, names) => [
    t`None of its keys is in the scanned text.`,
    t`Mention one, or add a word that the story uses to “${names.key}”.`,
  ],
  'runaway-pattern': ({ key }) => [
    t`Its regex ${key} ran too long and was set aside.`,
    t`Simplify the regex: a repeat inside a repeat is the usual cause.`,
  ],
  'near-key': nearKeyWords,
  'everyday-word': ({ key, words }) => [
    leniencyWords({ key, words, kind: 'everyday-word' }),
    t`Write it as “${key}” inside a sentence, pin it, or set its book to exact matching in the Settings tab.`,
  ],
  filter: (obstacle, names) => {
    const [why, remedy] = filterWords(obstacle, names);
    return [withLeniencies(why, obstacle.leniencies), remedy];
  },
  'lost-group': groupWords,
  'lost-roll': rollWords,
  'over-budget': ({ budget, limit, constantsOf }, names) =>
    budget === 'book'
      ? [
          t`It did not fit in its book's budget of ${limit} tokens.` + constantsWords(constantsOf),
          t`Raise “${BOOK_SETTING_NAMES.token_budget}” in its book's settings, or turn on “${names.ignoreBudget}”.`,
        ]
      : [
          t`It did not fit in the World Info budget of ${limit} tokens.` + constantsWords(constantsOf),
          t`Raise “Context %” or “Budget Cap” in SillyTavern's World Info settings, or turn on “${names.ignoreBudget}”.`,
        ],
};

const removeLine = (name: DecoratorName): string => t`Remove the line @@${name} from its text.`;

const greetingWords = (index: number): string => (index === 0 ? t`the first message` : t`alternate greeting #${index}`);

function constantsWords(book: string | undefined): string {
  if (book === undefined) return '';
  return ` ${t`The constants of ${book} were charged before it, as that book has “${BOOK_SETTING_NAMES.constants_first}” on.`}`;
}

function rollWords({ rolled, chance }: Of<'lost-roll'>, names: SettingNames, { decorators }: WordingContext): Words {
  const probability = decorators?.probability === undefined ? names.probability : '@@probability';
  if (!(chance > 0))
    return [t`Its chance is 0%, so it loses every roll.`, t`Raise “${probability}”. At 100 it always enters.`];
  return [
    rolled === undefined
      ? t`It lost its roll, with a chance of ${chance}%.`
      : t`It rolled ${Math.ceil(rolled)} and needed ${chance} or less.`,
    t`Swipe to roll again, or raise “${probability}”. At 100 it always enters.`,
  ];
}

function filterWords({ key, logic, found, missing }: Of<'filter'>, { optional_filter: name }: SettingNames): Words {
  if (logic === FILTER_LOGIC.any) {
    return [
      t`“${key}” was found, but its filter also needs one of ${listInQuotes(missing)}.`,
      t`Mention one, or clear “${name}”.`,
    ];
  }
  if (logic === FILTER_LOGIC.all) {
    return [
      t`“${key}” was found, but its filter also needs ${listInQuotes(missing)}.`,
      t`Mention what is missing, or take it out of “${name}”.`,
    ];
  }
  return [
    t`“${key}” was found, but so was ${listInQuotes(found)}, which its filter forbids.`,
    t`Take that out of “${name}”.`,
  ];
}

function groupWords({ group, by, winner }: Of<'lost-group'>, names: SettingNames, { titleOf }: WordingContext): Words {
  const remedy = t`Clear its “${names.group}”, and it enters beside the others.`;
  if (by === 'quirk') {
    return [
      t`SillyTavern's rules dropped it while settling the group “${group}”. That happens when an entry is in several groups, or is both sticky and on cooldown.`,
      remedy,
    ];
  }
  const title = winner && titleOf?.(winner);
  const won =
    title === undefined ? t`Another entry won the group “${group}”.` : t`“${title}” won the group “${group}”.`;
  return [`${won} ${groupRuleWords(by)}`, remedy];
}

function nearKeyWords(found: NearKey, names: SettingNames, context: WordingContext): Words {
  const { key } = found;
  switch (found.near) {
    case 'case':
      return [
        t`“${key}” is there in another letter case, and matching is case-sensitive.`,
        t`Turn off “${names.caseSensitive}”.`,
      ];
    case 'inside-word':
      return [
        t`“${key}” is there only inside a longer word.`,
        t`Add the longer word as a key, or turn off “${names.matchWholeWords}”.`,
      ];
    case 'between-spaces':
      return [
        t`“${key}” is there, but RisuAI's full-word matching finds only a single word with a space on each side.`,
        t`Turn off “${names.matchWholeWords}”, and take out any @@match_full_word line.`,
      ];
    case 'speaker':
      return [t`“${key}” is only in a speaker's name, which RisuAI does not scan.`, t`Mention it in a message.`];
    case 'ascii-edges':
      return [
        t`“${key}” is there, but Agnai sees the edge of a word only at the letters A to Z and at digits.`,
        t`Turn off “${names.matchWholeWords}”.`,
      ];
    case 'signs':
      return [
        t`“${key}” is there as written, but Agnai drops signs such as “.” from a key, and takes “*” and “?” for wildcards.`,
        t`Add it as a regex key.`,
      ];
    case 'too-far':
      return [
        t`The key “${key}” last appeared ${spanWords(found.messagesAgo, 'messages')} ago, and Scan Depth is ${found.depth}.`,
        t`Mention it again, or set “${context.decorators?.scan_depth === undefined ? names.depth : '@@scan_depth'}” to ${found.messagesAgo}.`,
      ];
    case 'source':
      return [
        t`“${key}” is only in ${sourceWords(found.source)}, which it does not scan.`,
        // A World Info file has no field for these two.
        context.book?.native && (found.source === 'scene' || found.source === 'world_state')
          ? t`Mention it in the chat.`
          : t`Under “${names.additional_matching_sources}”, choose “${SOURCE_NAMES[found.source]}”.`,
      ];
    case 'entry':
      return otherEntryWords(found, context);
  }
}

function otherEntryWords({ key, entry, blockedBy }: NearKey & { near: 'entry' }, context: WordingContext): Words {
  const title = context.titleOf?.(entry) ?? '';
  const book = context.bookOf?.(entry);
  const { rules, recursive_scanning } = BOOK_SETTING_NAMES;
  switch (blockedBy) {
    case 'entry':
      return [
        t`“${key}” is only in the text of “${title}”, which is set to trigger no other entry.`,
        context.decoratorsOf?.(entry)?.unrecursive
          ? t`In “${title}”, remove the line @@unrecursive.`
          : t`In “${title}”, turn off “${SETTING_NAMES.preventRecursion}”.`,
      ];
    case 'wakes':
      return [
        t`“${key}” is only in the text of “${title}”, which may trigger only the entries that it lists.`,
        t`In “${title}”, change “${SETTING_NAMES.wakes}”.`,
      ];
    case 'book':
      return [
        t`“${key}” is only in the text of “${title}”, whose book has recursion off.`,
        t`Turn on “${recursive_scanning}” in the settings of ${book?.name ?? ''}.`,
      ];
    case 'rules':
      return [
        t`“${key}” is only in the text of “${title}”. An entry under RoleForge's rules cannot trigger one under SillyTavern's.`,
        t`Mention it in the chat, or set “${rules}” to SillyTavern's in the settings of ${book?.name ?? ''}.`,
      ];
  }
}

export function obstacleWords(obstacle: Obstacle, context: WordingContext = {}): ObstacleWords {
  const wording = WORDING[obstacle.reason] as (
    obstacle: Obstacle,
    names: SettingNames,
    context: WordingContext,
  ) => Words;
  const [why, remedy] = wording(obstacle, SETTING_NAMES, context);
  return { why, remedy };
}

/** One sentence for either kind of verdict. */
export function verdictWords(verdict: Verdict): string {
  return verdict.active ? causeWords(verdict.cause) : obstacleWords(verdict.rejection).why;
}
