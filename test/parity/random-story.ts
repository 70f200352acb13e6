import { seededRandom } from '../../shared/engine/seeded-random';

export interface ChatKind {
  readonly group: boolean;
}

export type Story = ReturnType<typeof randomStory>;

/** The vocabulary is small so that keys match often, and unusual so that it reaches the edge cases of matching. */
const WORDS = [
  ...['fox', 'Fox', 'foxhound', 'red fox', 'tired', 'gate', 'GATE', 'old gate', 'moon', 'moon_lit', 'salt', 'ash'],
  ...[
    'кот',
    'который',
    'Кот',
    '竜',
    '赤い竜',
    "witch's hut",
    'witch’s hut',
    'café',
    'cafe\u0301',
    'İz',
    'ΟΔΟΣ',
    'οδος',
  ],
  ...['c++', '(ash)', 'a.b', '🦊', '7', '77', 'Marlow', 'Wren', 'Tamsin'],
];
const FILLER = ['the', 'and', 'by', 'a', 'road', 'runs', 'past', 'it', ',', '.', '\n', '-'];
const PATTERNS = [
  ...[
    '/fox(es|hound)?/i',
    '/\\bgate\\b/',
    '/^.Wren:/',
    '/\\x01Marlow:[^\\x01]*moon/',
    '/(salt|ash)\\s+\\w+/g',
    '/\\d{2}/',
  ],
  ...[
    '/кот/iu',
    '/moon$/m',
    '/{{user}}.{0,30}fox/is',
    '/red|old/y',
    '/a\\/b|c\\+\\+/',
    '/.*/',
    '/(?<!red )fox/',
    '/ga?te+/I',
  ],
  ...['/(unclosed/', '/a/b/'],
];
const MACRO_KEYS = ['{{char}}', '{{user}}', '<USER>', '{{getvar::word}}', '{{getvar::unset}}', '{{roll:d9}}'];
const MACRO_TEXTS = [
  '{{char}}',
  '{{user}}',
  '<BOT>',
  '{{incvar::count}}',
  '{{setvar::word::moon}}',
  '{{roll:d77}}',
  '\\{\\{user\\}\\}',
];
const DECORATORS = [
  '@@activate\n',
  '@@dont_activate\n',
  '@@unknown\n@@@activate\n',
  '@@@activate\n',
  '@@activate now\n',
];
const TRIGGERS = ['normal', 'continue', 'impersonate', 'swipe', 'regenerate', 'quiet'];
const SOURCES = [
  'PersonaDescription',
  'CharacterDescription',
  'CharacterPersonality',
  'CharacterDepthPrompt',
  'Scenario',
  'CreatorNotes',
];
const GROUPS = ['a', 'a', 'b', 'a, b', 'b,c', '2', '1', 'a,a'];

class Random {
  readonly next: () => number;
  constructor(seed: number) {
    this.next = seededRandom(seed);
  }
  of = (odds: number) => this.next() < odds;
  int = (least: number, most: number) => least + Math.floor(this.next() * (most - least + 1));
  pick = <Item>(items: readonly Item[]) => items[this.int(0, items.length - 1)] as Item;
  some = <Item>(least: number, most: number, make: (at: number) => Item) =>
    Array.from({ length: this.int(least, most) }, (_, at) => make(at));
  sometimes = (odds: number, fields: object) => (this.of(odds) ? fields : {});
  prose = (least: number, most: number, words: readonly string[] = WORDS) =>
    this.some(least, most, () => this.pick(this.of(0.4) ? words : FILLER)).join(this.of(0.9) ? ' ' : '');
}

function randomKey(random: Random): string {
  if (random.of(0.15)) return random.pick(PATTERNS);
  return random.pick(random.of(0.08) ? MACRO_KEYS : WORDS);
}

function randomEntry(random: Random, uid: number, tag: string, timed: boolean) {
  const { of, int, pick, some, sometimes } = random;
  const maybe = () => pick([null, null, null, true, false]);
  const text = `[${tag}${uid}] ${random.prose(0, of(0.2) ? 60 : 6)}${of(0.2) ? ` ${pick(MACRO_TEXTS)}` : ''}`;
  return {
    uid,
    comment: `${tag}${uid}`,
    key: some(of(0.05) ? 0 : 1, 4, () => randomKey(random)),
    keysecondary: of(0.3) ? some(1, 3, () => randomKey(random)) : [],
    content: of(0.03) ? '' : (of(0.06) ? pick(DECORATORS) : '') + text,
    constant: of(0.1),
    vectorized: of(0.05),
    selective: of(0.9),
    selectiveLogic: int(0, 3),
    order: pick([100, 100, 100, 1, 50, 99, 250, -3]),
    position: int(0, 7),
    depth: int(0, 5),
    role: pick([null, 0, 1, 2]),
    outletName: pick(['north', 'south', 'north', '']),
    disable: of(0.06),
    ignoreBudget: of(0.1),
    excludeRecursion: of(0.1),
    preventRecursion: of(0.2),
    delayUntilRecursion: of(0.12) ? pick([true, 1, 2, 3]) : pick([false, 0]),
    probability: of(0.25) ? pick([0, 30, 50, 80]) : 100,
    useProbability: of(0.85),
    group: of(0.3) ? pick(GROUPS) : '',
    groupOverride: of(0.15),
    groupWeight: pick([100, 100, 1, 400]),
    useGroupScoring: maybe(),
    scanDepth: of(0.2) ? int(0, 6) : null,
    caseSensitive: maybe(),
    matchWholeWords: maybe(),
    sticky: timed && of(0.3) ? int(1, 5) : pick([0, null]),
    cooldown: timed && of(0.3) ? int(1, 5) : pick([0, null]),
    delay: of(0.1) ? int(1, 6) : 0,
    triggers: of(0.12) ? some(1, 3, () => pick(TRIGGERS)) : [],
    ...sometimes(0.15, { [`match${pick(SOURCES)}`]: true, [`match${pick(SOURCES)}`]: true }),
    ...sometimes(0.12, {
      characterFilter: {
        isExclude: of(0.5),
        names: some(0, 1, () => pick(['Marlow', 'Tamsin'])),
        tags: some(0, 1, () => pick(['inn', 'sea'])),
      },
    }),
  };
}

/** Adds faults that an import would repair, and that a native book keeps. */
function damage(random: Random, entry: Record<string, unknown>): void {
  if (random.of(0.06))
    delete entry[random.pick(['order', 'position', 'probability', 'selective', 'depth', 'key', 'groupWeight'])];
  if (random.of(0.04))
    entry.key = [random.pick(['', ' ', ' fox ', '\x01Wren', 'a\n\x01', ' /ash/ ']), randomKey(random)];
  if (random.of(0.02)) entry.constant = 'yes';
}

function randomBook(random: Random, name: string, timed: boolean, repaired: boolean) {
  const entries = random.some(1, 12, (at) => randomEntry(random, at * 3, name, timed));
  if (!repaired) for (const entry of entries) damage(random, entry);
  return { name, entries: Object.fromEntries(entries.map((entry) => [entry.uid, entry])) };
}

function randomSettings({ of, int, pick }: Random) {
  return {
    world_info_depth: pick([0, 1, 2, 2, 3, 6]),
    world_info_budget: pick([1, 2, 25, 25, 100]),
    world_info_budget_cap: of(0.35) ? int(15, 220) : 0,
    world_info_min_activations: of(0.25) ? int(1, 14) : 0,
    world_info_min_activations_depth_max: of(0.4) ? int(1, 5) : 0,
    world_info_max_recursion_steps: of(0.2) ? int(1, 4) : 0,
    world_info_include_names: of(0.7),
    world_info_recursive: of(0.7),
    world_info_case_sensitive: of(0.25),
    world_info_match_whole_words: of(0.6),
    world_info_use_group_scoring: of(0.3),
    world_info_character_strategy: int(0, 2),
  };
}

/**
 * With timers, a story only moves forward: the cases that the manual lists as differing on purpose are left out.
 * So it does not swipe a reply that it has continued, and a generation that makes no reply comes last.
 */
export function randomSteps(seed: number, timed: boolean, { group }: ChatKind, words: readonly string[] = WORDS) {
  const random = new Random(seed);
  const replyless = ['quiet', 'impersonate'];
  const kinds = ['normal'];
  for (let left = random.int(3, 6); left > 0; left--) {
    const rewinds =
      timed && kinds.findLast((kind) => kind !== 'dry') === 'continue'
        ? []
        : ['swipe', ...(group ? [] : ['regenerate'])];
    const others = !timed || left === 1 ? replyless : [];
    kinds.push(random.of(0.5) ? 'normal' : random.pick(['continue', 'dry', ...rewinds, ...others]));
  }
  return kinds.map((kind) => ({
    kind,
    text: `Now ${random.prose(2, 12, words)}`,
    reply: `Then ${random.prose(2, 10, words)}.`,
    /** A note that the model is not shown, put in before the step. */
    comment: kind === 'normal' && random.of(0.1),
    /** Which of the native entries another extension forces in. */
    forcedEntry: kind !== 'dry' && random.of(0.1) ? random.next() : undefined,
  }));
}

/** Random books, settings and a chat of several generations. The same seed gives the same story. */
export function randomStory(seed: number, chatKind: ChatKind) {
  const random = new Random(seed);
  const { of, int, prose, some } = random;
  const timed = of(0.6);
  const optional = (odds: number, name: string) => (of(odds) ? randomBook(random, name, timed, false) : undefined);
  return {
    seed,
    settings: randomSettings(random),
    global: some(0, 2, (at) => randomBook(random, `g${at}.`, timed, false)),
    /** SillyTavern's own selector can list a book twice. */
    firstGlobalTwice: of(0.08),
    /** These are global books when SillyTavern scans, and a campaign's books when RoleForge does. */
    library: of(0.4) ? some(1, 2, (at) => randomBook(random, `lib${at}-`, timed, true)) : [],
    character: [optional(0.6, 'marlow'), optional(0.6, 'tamsin')],
    chat: optional(0.3, 'chat'),
    persona: optional(0.3, 'persona'),
    card: {
      description: prose(1, 6),
      personality: prose(0, 4),
      scenario: prose(0, 4),
      notes: prose(0, 4),
      depthPrompt: prose(0, 4),
    },
    personaText: prose(0, 5),
    tags: some(0, 1, () => 'inn'),
    note: { text: of(0.5) ? `{{char}} ${prose(1, 5)}` : '', interval: of(0.85) ? 1 : int(0, 2), scanned: of(0.5) },
    inject: of(0.3) ? prose(1, 5) : '',
    /** Under text completion: the best match, which the server runs, or SillyTavern's estimate. */
    tokenizer: of(0.25) ? 99 : 0,
    regexScript: of(0.2),
    steps: randomSteps(seed + 1, timed, chatKind),
  };
}
