// Says how a book that behaves as in its home program differs from the same book as SillyTavern reads it.
import { isEqual } from 'lodash-es';
import { destinationOf } from '../../engine/decorators/destination';
import { parseDecorators } from '../../engine/decorators/parse-decorators';
import { conditionsIn, unrunSyntaxIn } from '../../engine/templates/syntax';
import { type MessageValue, msg, type Translatable } from '../../errors/message';
import type { BookSettings } from '../../lore/book';
import { type Entry, type EntryFields, entryTitle, newEntry } from '../../lore/entry';
import { EntryTally, quoted } from '../import-warnings';

type Field = keyof EntryFields;

const COMPARED = Object.keys(newEntry(0)).filter(
  (name) => !['uid', 'displayIndex', 'foreign', 'extensions'].includes(name),
) as Field[];

/** The fields in which two readings of one entry differ, apart from what each leaves unread. */
export function fieldsReadDifferently(one: Entry, other: Entry): Field[] {
  return COMPARED.filter((field) => one[field] !== other[field] && !isEqual(one[field], other[field]));
}

interface Difference {
  readonly sentence: Translatable;
  applies(home: Entry, host: Entry): boolean;
  /** The setting in words, for an example of the difference. */
  shown?(entry: Entry): MessageValue;
}

const inValue =
  (value: (entry: Entry) => unknown): Difference['applies'] =>
  (home, host) =>
    !isEqual(value(home), value(host));

const inFields = (...fields: Field[]) => inValue((entry) => fields.map((field) => entry[field]));
const inShown = (shown: (entry: Entry) => MessageValue) => ({ applies: inValue(shown), shown });
const hasKeys = ({ key, constant }: Entry) => key.length > 0 && !constant;
const allKeys = ({ key, optional_filter }: Entry) => [...key, ...optional_filter];

/** Where decorators place the text, its own position counts for nothing. */
const isAtOwnPosition = (entry: Entry) => !destinationOf(entry, parseDecorators(entry).decorators);

const NAMED_POSITIONS = [
  msg`Before Char Defs`,
  msg`After Char Defs`,
  msg`Before Example Messages`,
  msg`After Example Messages`,
  msg`Top of AN`,
  msg`Bottom of AN`,
];

function positionOf({ insertion_position, outletName }: Entry): MessageValue {
  const position = `${insertion_position} ${outletName}`.trim();
  return NAMED_POSITIONS.find(({ template }) => template === position) ?? position;
}

function recursionOf({ excludeRecursion, preventRecursion, delayUntilRecursion }: Entry): MessageValue {
  const switches = [
    excludeRecursion && msg`Non-recursable`,
    preventRecursion && msg`Prevent further recursion`,
    delayUntilRecursion && msg`Delay until recursion ${Number(delayUntilRecursion)}`,
  ].filter((name) => typeof name === 'object');
  return switches.length === 0 ? msg`none` : switches.reduce((names, name) => msg`${names} + ${name}`);
}

function worksOutMore({ content, behavesAs }: Entry, host: Entry): boolean {
  if (behavesAs === host.behavesAs || !content.includes('{{')) return false;
  if (behavesAs === 'risuai' && conditionsIn(content).length > 0) return true;
  return unrunSyntaxIn(content, behavesAs).length < unrunSyntaxIn(content, host.behavesAs).length;
}

/** A setting that changes no prompt, such as a probability of 100 that is switched on, is no difference. */
const DIFFERENCES: readonly Difference[] = [
  {
    sentence: msg`SillyTavern ignores decorators, the lines that start with “@@”`,
    applies: inValue((entry) => parseDecorators(entry).decorators),
  },
  {
    sentence: msg`SillyTavern does not work out conditions and other syntax in curly braces, and may send them as text`,
    applies: worksOutMore,
  },
  {
    sentence: msg`SillyTavern matches keys by your World Info settings, where RisuAI ignores spaces and word edges`,
    applies: (home, host) =>
      home.behavesAs === 'risuai' && host.behavesAs !== 'risuai' && hasKeys(home) && !home.matchWholeWords,
  },
  {
    sentence: msg`SillyTavern takes “*” and “?” in a key as plain characters, not as wildcards`,
    applies: (home) => home.behavesAs === 'agnai' && allKeys(home).some((key) => /[*?]/.test(key)),
  },
  {
    sentence: msg`SillyTavern matches keys by your World Info settings, where Agnai matches whole words in any case`,
    applies: (home) => home.behavesAs === 'agnai' && hasKeys(home),
  },
  { sentence: msg`SillyTavern reads other keys`, applies: inFields('key'), shown: ({ key }) => quoted(key.join(', ')) },
  {
    sentence: msg`SillyTavern applies the filter keys differently`,
    applies: inValue(
      ({ selective, optional_filter: keys, selectiveLogic }) => selective && keys.length > 0 && [keys, selectiveLogic],
    ),
  },
  { sentence: msg`SillyTavern reads a different text`, applies: inFields('content') },
  {
    sentence: msg`SillyTavern leaves an entry on that is off here`,
    applies: (home, host) => host.enabled && !home.enabled,
  },
  {
    sentence: msg`SillyTavern switches off an entry that is on here`,
    applies: (home, host) => home.enabled && !host.enabled,
  },
  {
    sentence: msg`SillyTavern reads a different Strategy, such as Normal for Constant`,
    applies: inFields('constant', 'vectorized'),
  },
  {
    sentence: msg`SillyTavern reads a different probability`,
    ...inShown(({ useProbability, probability }) => `${useProbability ? probability : 100}%`),
  },
  {
    sentence: msg`SillyTavern puts the text in a different position`,
    applies: (home, host) => inFields('insertion_position', 'outletName')(home, host) && isAtOwnPosition(home),
    shown: positionOf,
  },
  { sentence: msg`SillyTavern reads a different order`, ...inShown(({ insertion_order }) => `${insertion_order}`) },
  {
    sentence: msg`SillyTavern reads a different Scan Depth`,
    ...inShown(({ depth }) => depth ?? msg`your global setting`),
  },
  {
    sentence: msg`SillyTavern does not use the entry's own Case-Sensitive setting`,
    applies: inValue(({ caseSensitive }) => caseSensitive === true),
  },
  {
    sentence: msg`SillyTavern does not use the entry's own Whole Words setting`,
    applies: (home, host) => home.matchWholeWords !== host.matchWholeWords,
  },
  {
    sentence: msg`SillyTavern reads different recursion settings`,
    ...inShown(recursionOf),
  },
  {
    sentence: msg`SillyTavern reads a different Sticky, Cooldown or Delay`,
    applies: inFields('sticky', 'cooldown', 'delay'),
  },
  {
    sentence: msg`SillyTavern reads different Inclusion Group settings`,
    applies: inValue(
      (entry) => entry.group && [entry.group, entry.groupWeight, entry.groupOverride, entry.useGroupScoring],
    ),
  },
  { sentence: msg`SillyTavern reads a different Ignore budget setting`, applies: inFields('ignoreBudget') },
  {
    sentence: msg`SillyTavern reads different filters or Additional Matching Sources`,
    applies: inFields('characterFilter', 'triggers', 'additional_matching_sources'),
  },
];

const SETTING_DIFFERENCES: readonly (readonly [keyof BookSettings, (value: unknown) => Translatable])[] = [
  ['scan_depth', (depth) => msg`SillyTavern uses your Scan Depth, not the book's ${String(depth)}.`],
  ['token_budget', (tokens) => msg`SillyTavern uses your budget, not the book's ${String(tokens)} tokens.`],
  [
    'recursive_scanning',
    (isOn) =>
      isOn
        ? msg`SillyTavern uses your Recursive Scan setting, where the book's own program lets one entry trigger another.`
        : msg`SillyTavern uses your Recursive Scan setting, where the book's own program lets no entry trigger another.`,
  ],
  ['recursion_limit', (steps) => msg`SillyTavern uses your Max Recursion Steps, not the book's ${String(steps)}.`],
];

interface Compared {
  readonly settings: BookSettings;
  readonly entries: readonly Entry[];
}

type Pair = readonly [home: Entry, host: Entry];

function lineFor({ sentence, applies, shown }: Difference, pairs: readonly Pair[]): Translatable[] {
  const differing = pairs.filter((pair) => applies(...pair));
  if (!differing[0]) return [];
  const tally = new EntryTally();
  for (const [entry] of differing) tally.add(() => quoted(entryTitle(entry)));
  const line = tally.lineFor(sentence);
  if (!shown) return [line];
  const [home, host] = differing[0];
  return [msg`${line} For ${quoted(entryTitle(home))} it reads ${shown(host)} in place of ${shown(home)}.`];
}

/** One line for each kind of difference, the weightiest first. Both readings have the same entries in the same order. */
export function describeDifferences(home: Compared, host: Compared): Translatable[] {
  const pairs = home.entries.flatMap((entry, index): Pair[] => {
    const other = host.entries[index];
    return other && fieldsReadDifferently(entry, other).length > 0 ? [[entry, other]] : [];
  });
  return [
    ...DIFFERENCES.flatMap((difference) => lineFor(difference, pairs)),
    ...SETTING_DIFFERENCES.filter(([setting]) => home.settings[setting] !== host.settings[setting]).map(
      ([setting, sentence]) => sentence(home.settings[setting]),
    ),
  ];
}
