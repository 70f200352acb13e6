import { settingOf } from '../lore/book';
import type { CharacterFilter } from '../lore/entry';
import type { RuleSet } from '../lore/rule-set';
import type { Candidate, IndexedBook } from './indexed-book';
import { KeyMatcher } from './keys/key-matcher';
import { EMPTY_HAYSTACK, type Haystack, ScanText } from './keys/scan-text';
import { RULES, type Rules } from './rules';
import type { ScanContext } from './scan-context';
import type { ScanInput, WorldInfoSettings } from './scan-input';
import type { Rejection, Verdict } from './verdict';

/** One trip through the books. */
export interface Pass {
  /** `deeper` reaches one message further back, in search of the user's minimum of entries. */
  readonly kind: 'first' | 'recursion' | 'deeper';
  /** Messages added to the scan depth so far. */
  readonly extraDepth: number;
  /** Recursion passes so far, this one included. */
  readonly round: number;
  /** The highest "delay until recursion" level that may fire. */
  readonly level: number;
}

export const FIRST_PASS: Pass = { kind: 'first', extraDepth: 0, round: 0, level: 0 };

/** Decides whether one entry is put forward in one pass. Groups, dice and the budget come afterwards. */
export class EntryEvaluator {
  readonly rules: Rules;
  readonly settings: WorldInfoSettings;
  readonly text: ScanText;
  readonly matcher: KeyMatcher;
  readonly #context: ScanContext;

  constructor(ruleSet: RuleSet, context: ScanContext) {
    this.#context = context;
    this.rules = RULES[ruleSet];
    this.settings = this.rules.settings(context.input.settings);
    this.text = new ScanText(context.input);
    this.matcher = new KeyMatcher(this.rules, this.settings, context.ports);
  }

  /** The verdict that can be given without looking at the text, if any. */
  checkGates(candidate: Candidate, pass: Pass): Verdict | undefined {
    const { entry, decorators } = candidate;
    const { externalActivations, timers } = this.#context;
    const summoned = externalActivations.get(candidate)?.reason;
    const sticky = timers.isSticky(candidate);
    const rejection = this.#absence(candidate);
    if (rejection) return { active: false, rejection };
    if (summoned === 'forced') return { active: true, cause: { reason: summoned } };

    const gate =
      this.#audienceGate(candidate) ??
      this.#delayGate(candidate) ??
      (sticky ? undefined : (this.#cooldownGate(candidate) ?? this.#recursionGate(candidate, pass)));
    if (gate) return { active: false, rejection: gate };
    if (decorators.includes('@@activate')) return { active: true, cause: { reason: 'decorator' } };
    if (decorators.includes('@@dont_activate')) return { active: false, rejection: { reason: 'decorator' } };
    if (summoned) return { active: true, cause: { reason: summoned } };
    if (entry.constant) return { active: true, cause: { reason: 'constant' } };
    return sticky ? { active: true, cause: { reason: 'sticky' } } : undefined;
  }

  async evaluate(candidate: Candidate, pass: Pass): Promise<Verdict> {
    return this.checkGates(candidate, pass) ?? this.matcher.match(candidate, this.haystackOf(candidate, pass));
  }

  /** How many messages back a book's entries scan, unless they say otherwise. */
  depthOf({ label }: IndexedBook, pass: Pass): number {
    return (label.settings.scan_depth ?? this.settings.depth) + pass.extraDepth;
  }

  recurses({ label }: IndexedBook): boolean {
    return label.settings.recursive_scanning ?? this.settings.recursive;
  }

  haystackOf({ book, entry }: Candidate, pass: Pass): Haystack {
    const depth = entry.depth ?? this.depthOf(book, pass);
    if (depth <= 0 && !this.rules.scansAtDepthZero) return EMPTY_HAYSTACK;
    const sources = [...entry.additional_matching_sources, ...this.rules.sources];
    return this.text.haystack(depth, sources, pass.kind === 'recursion');
  }

  #absence({ book, entry }: Candidate): Rejection | undefined {
    if (!entry.enabled) return { reason: 'disabled' };
    if (book.label.native) return undefined;
    const twin = this.#context.input.books.find(({ book: other }) => other.label.native && other.hasCopyOf(entry));
    return twin && { reason: 'twin', book: twin.book.label.name };
  }

  #audienceGate({ entry }: Candidate): Rejection | undefined {
    const { trigger, speaker } = this.#context.input;
    if (entry.triggers.length > 0 && !entry.triggers.includes(trigger)) return { reason: 'wrong-trigger', trigger };
    return admitsSpeaker(entry.characterFilter, speaker) ? undefined : { reason: 'wrong-character' };
  }

  #delayGate({ entry }: Candidate): Rejection | undefined {
    if (!entry.delay) return undefined;
    const { chat } = this.#context.input;
    const unit = this.rules.timerUnit;
    const left = entry.delay - (unit === 'messages' ? chat.length : chat.countReplies());
    return left > 0 ? { reason: 'delayed', left, unit } : undefined;
  }

  #cooldownGate(candidate: Candidate): Rejection | undefined {
    const timer = this.#context.timers.cooldownOf(candidate);
    return timer && { reason: 'cooling', left: timer.left, unit: timer.unit };
  }

  #recursionGate({ book, entry }: Candidate, pass: Pass): Rejection | undefined {
    const level = entry.delayUntilRecursion;
    if (level && (pass.kind !== 'recursion' || level > pass.level)) return { reason: 'awaits-recursion', level };
    if (pass.kind !== 'recursion') return undefined;
    if (entry.excludeRecursion && this.recurses(book)) return { reason: 'excluded-from-recursion' };
    const { settings } = book.label;
    if (settings.recursive_scanning === false) return { reason: 'recursion-off' };
    const limit = settingOf(settings, 'recursion_limit');
    return limit !== null && pass.round > limit ? { reason: 'recursion-limit', limit } : undefined;
  }
}

/** With both names and tags in the filter, the speaker must get past each. */
function admitsSpeaker({ names, tags, isExclude }: CharacterFilter, speaker: ScanInput['speaker']): boolean {
  if (names.length > 0 && names.some((name) => name === speaker.file) === isExclude) return false;
  return tags.length === 0 || !speaker.tags || speaker.tags.some((tag) => tags.includes(tag)) !== isExclude;
}
