import { truncate } from 'lodash-es';
import { bookLimit } from '../engine/budget/budget-policy';
import { estimateTokens } from '../engine/budget/token-bounds';
import { ownScanDepth } from '../engine/decorators/decorated-settings';
import type { Candidate, IndexedBook } from '../engine/indexed-book';
import { KeyMatcher } from '../engine/keys/key-matcher';
import { type KeyRule, keyRuleOf } from '../engine/keys/key-rule';
import { Haystack } from '../engine/keys/scan-text';
import { RULES, type Rules } from '../engine/rules';
import type { Ports, WorldInfoSettings } from '../engine/scan-input';
import type { Pause } from '../engine/time-slices';
import { isPlain } from './entry-traits';
import { PatternTrials } from './pattern-trials';

/** The template tag that translates the findings' messages. */
export type Translate = (strings: TemplateStringsArray, ...values: readonly (string | number)[]) => string;

export interface CheckupOptions {
  /** The user's World Info settings. */
  readonly settings: WorldInfoSettings;
  /** The user's World Info budget in tokens, where it is known. */
  readonly budget?: number;
  /** The names of the user's characters by file, and the ids of their tags, where they are known. */
  readonly characters?: { readonly names: ReadonlyMap<string, string>; readonly tags: { has(id: string): boolean } };
  /** Whether the book's keys are matched forgivingly. */
  readonly forgiving?: boolean;
  /** Whether one of the user's extensions has registered a macro of this name, where that is known. */
  readonly hasMacro?: (name: string) => boolean;
  /** Must stop a pattern that takes too long. */
  readonly findPattern: Ports['findPattern'];
  readonly pause: Pause;
  readonly t?: Translate;
}

/** The World Info settings of a fresh SillyTavern install, used where the user's are not known. */
export const DEFAULT_WORLD_INFO_SETTINGS: WorldInfoSettings = {
  depth: 2,
  minActivations: 0,
  minActivationsMaxDepth: 0,
  recursive: true,
  maxPasses: 0,
  caseSensitive: false,
  wholeWords: true,
  groupScoring: false,
  firstTier: 'character',
};

const untranslated: Translate = (strings, ...values) => String.raw({ raw: strings }, ...values);

/** What the checks share during one check-up of one book. */
export class CheckupContext {
  readonly book: IndexedBook;
  /** The enabled entries, in the book's order. */
  readonly candidates: readonly Candidate[];
  readonly rules: Rules;
  /** The World Info settings as they apply under this book's rule set. */
  readonly settings: WorldInfoSettings;
  /** The smaller of the book's token budget and the user's, or `Infinity` if neither is known. */
  readonly budget: number;
  readonly recurses: boolean;
  /** Whether some entry has `@@recursive`, which starts recursion even where it is off. */
  readonly hasRecursiveDecorator: boolean;
  readonly forgiving: boolean;
  readonly characters: CheckupOptions['characters'];
  readonly hasMacro: (name: string) => boolean;
  readonly patterns: PatternTrials;
  readonly pause: Pause;
  readonly t: Translate;
  readonly #matcher: KeyMatcher;

  constructor(
    book: IndexedBook,
    { settings, budget, characters, forgiving = false, hasMacro = () => false, findPattern, pause, t }: CheckupOptions,
  ) {
    this.book = book;
    this.candidates = book.candidates().filter(({ entry }) => entry.enabled);
    this.rules = RULES[book.label.settings.rules];
    this.settings = this.rules.settings(settings);
    this.budget = Math.min(bookLimit(book) ?? Infinity, budget ?? Infinity);
    this.recurses = book.label.settings.recursive_scanning ?? this.settings.recursive;
    this.hasRecursiveDecorator = this.candidates.some(({ decorators }) => decorators.recursive);
    this.forgiving = forgiving;
    this.characters = characters;
    this.hasMacro = hasMacro;
    this.patterns = new PatternTrials(findPattern);
    this.pause = pause;
    this.t = t ?? untranslated;
    this.#matcher = new KeyMatcher(this.rules, this.settings, {
      findPattern,
      random: () => 0,
      expandMacros: (text) => text,
      countTokens: async (text) => estimateTokens(text),
    });
  }

  /** Whether the engine finds a key in a text. False for a key that is not plain. */
  finds(key: string, candidate: Candidate, text: Haystack): boolean {
    return isPlain(key) && this.#matcher.hasPlainKey(key, candidate, text);
  }

  keyRule(candidate: Candidate): KeyRule {
    return keyRuleOf(candidate, this.settings);
  }

  /** Whether an entry's scan depth leaves it no text to scan. */
  scansNothing(candidate: Pick<Candidate, 'entry' | 'decorators'>): boolean {
    const depth = ownScanDepth(candidate);
    if (this.rules.scansAtDepthZero) return false;
    if (depth !== null) return depth <= 0;
    return (this.book.label.settings.scan_depth ?? this.settings.depth) <= 0 && this.settings.minActivations === 0;
  }
}

export const haystackOf = (text: string): Haystack => new Haystack([{ origin: { in: 'inject' }, lead: '', text }]);

const MAX_QUOTE_LENGTH = 60;

export function quote(text: string): string {
  return `“${truncate(text, { length: MAX_QUOTE_LENGTH, omission: '…' })}”`;
}
