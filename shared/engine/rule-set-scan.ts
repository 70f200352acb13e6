import type { RuleSet } from '../lore/rule-set';
import { isExternal, isForced, needsRoll, type PendingActivation } from './activation';
import type { BudgetPolicy } from './budget/budget-policy';
import { splitDecorators } from './decorators';
import { EntryEvaluator, FIRST_PASS, type Pass } from './entry-evaluator';
import { type Candidate, firstWithSameUid, refOf } from './indexed-book';
import { type Ranking, rankingOf } from './ranking';
import type { ScanContext } from './scan-context';
import type { ActiveBook } from './scan-input';
import { Shortlist } from './shortlist';
import type { Cause, Rejection } from './verdict';

/** The passes of one scan over the books of one rule set. */
export class RuleSetScan {
  /** In the order in which they were let in. */
  readonly #activations = new Map<Candidate, PendingActivation>();
  /** For each entry that was judged and stayed out, the obstacle of the pass in which it got furthest. */
  readonly rejections = new Map<Candidate, Rejection>();
  readonly evaluator: EntryEvaluator;
  readonly budget: BudgetPolicy;
  readonly #context: ScanContext;
  readonly #shortlist: Shortlist;
  readonly #ranking: Ranking;
  readonly #levels: number[];
  readonly #lostRoll = new Set<Candidate>();
  /** Winners of the other rule set, whose text joins the first round of recursion. */
  #inherited: readonly PendingActivation[];

  constructor(
    ruleSet: RuleSet,
    active: readonly ActiveBook[],
    context: ScanContext,
    earlier: readonly PendingActivation[],
  ) {
    const books = active.map(({ book }) => book);
    this.#context = context;
    this.#inherited = earlier;
    this.evaluator = new EntryEvaluator(ruleSet, context);
    this.#shortlist = new Shortlist(books, context, this.evaluator);
    this.#ranking = rankingOf(active, this.evaluator.settings);
    this.#levels = [...new Set(books.flatMap((book) => [...book.stats.recursionLevels]))].sort((a, b) => a - b);
    this.budget = this.evaluator.rules.createBudget({
      ...context.ports,
      limit: context.input.budget,
      spent: earlier.map(({ text }) => text),
      passesRoll: (activation) => this.#passesRoll(activation),
    });
  }

  get activations(): PendingActivation[] {
    return [...this.#activations.values()];
  }

  async run(): Promise<void> {
    const { maxPasses } = this.evaluator.settings;
    let pass: Pass | undefined = { ...FIRST_PASS, level: this.#levels.shift() ?? 0 };
    for (let passes = 0; pass && (maxPasses === 0 || passes < maxPasses); passes++) {
      const feeders = [...this.#inherited, ...(await this.#hear(pass))].filter((one) => this.#feedsRecursion(one));
      this.#inherited = [];
      pass = this.#passAfter(pass, feeders);
      if (pass) this.#recurseOn(feeders);
    }
  }

  /** Gives the contenders that got past their groups. */
  async #hear(pass: Pass): Promise<PendingActivation[]> {
    const { evaluator } = this;
    const activations = (await this.#putForward(pass)).sort((a, b) => precedence(b) - precedence(a));
    const forced = activations.filter(isForced);
    const ungrouped = await evaluator.rules.resolveGroups(activations.slice(forced.length), {
      activated: [...this.activations, ...forced],
      scoring: evaluator.settings.groupScoring,
      random: this.#context.ports.random,
      score: ({ candidate, entry }) => evaluator.matcher.score(candidate, entry, evaluator.haystackOf(candidate, pass)),
      isOnCooldown: ({ candidate }) => this.#context.timers.cooldownOf(candidate) !== undefined,
    });
    const queue = [...forced, ...ungrouped];
    await this.budget.admit(queue);
    for (const activation of activations) this.#conclude(activation);
    return queue;
  }

  async #putForward(pass: Pass): Promise<PendingActivation[]> {
    const { evaluator } = this;
    const candidates = this.#shortlist
      .forPass(pass)
      .filter((candidate) => this.#isOpen(candidate))
      .sort(this.#ranking);
    const early = candidates.map((candidate) => evaluator.checkGates(candidate, pass));
    for (const [at, candidate] of candidates.entries()) {
      if (!early[at]) evaluator.matcher.startPatterns(candidate, () => evaluator.haystackOf(candidate, pass));
    }
    const activations: PendingActivation[] = [];
    for (const [at, candidate] of candidates.entries()) {
      const verdict = early[at] ?? (await evaluator.matcher.match(candidate, evaluator.haystackOf(candidate, pass)));
      if (verdict.active) activations.push(this.#contenderOf(candidate, verdict.cause));
      else this.#noteObstacle(candidate, verdict.rejection);
    }
    return activations;
  }

  #isOpen(candidate: Candidate): boolean {
    const first = firstWithSameUid(candidate);
    // A summons stands in for all the entries with its uid at once, unless their decorator comes first.
    const stoodInFor =
      first !== candidate &&
      this.#context.externalActivations.has(first) &&
      !candidate.decorators.includes('@@activate');
    return !this.#activations.has(first) && !stoodInFor;
  }

  #contenderOf(candidate: Candidate, cause: Cause): PendingActivation {
    const handedIn = cause.reason === 'decorator' ? undefined : this.#context.externalActivations.get(candidate)?.entry;
    return {
      candidate,
      cause,
      entry: handedIn ?? candidate.entry,
      text: handedIn ? splitDecorators(handedIn.content).body : candidate.body,
      sticky: this.#context.timers.isSticky(candidate),
    };
  }

  #passesRoll(activation: PendingActivation): boolean {
    if (!needsRoll(activation)) return true;
    const roll = { rolled: this.#context.ports.random() * 100, chance: activation.entry.probability };
    if (this.evaluator.rules.winsRoll(roll.rolled, roll.chance)) activation.roll = roll;
    else activation.rejection = { reason: 'lost-roll', ...roll };
    return !activation.rejection;
  }

  /** The loser of a group comes back in the next pass, as does, in SillyTavern, much else that it could forget. */
  #conclude(activation: PendingActivation): void {
    const { candidate, rejection } = activation;
    if (!rejection) {
      const first = firstWithSameUid(candidate);
      this.#activations.set(first, { ...activation, candidate: first });
      this.rejections.delete(first);
    } else this.#noteObstacle(candidate, rejection);
    if (rejection?.reason === 'lost-roll') this.#lostRoll.add(candidate);

    const comesBack =
      rejection?.reason === 'lost-group' ||
      (rejection?.reason === 'lost-roll' && isExternal(activation)) ||
      (rejection?.reason === 'over-budget' && this.budget.ended);
    if (!comesBack) this.#shortlist.settle(candidate);
  }

  #noteObstacle(candidate: Candidate, rejection: Rejection): void {
    const known = this.rejections.get(candidate);
    const gotFurther = !known || progressOf(rejection) > progressOf(known);
    if (gotFurther && !this.#activations.has(firstWithSameUid(candidate))) this.rejections.set(candidate, rejection);
  }

  #feedsRecursion({ candidate, entry, rejection }: PendingActivation): boolean {
    if (entry.preventRecursion || candidate.book.label.settings.recursive_scanning === false) return false;
    // SillyTavern hands on the text of what its budget cut, though only a delayed level gets to read it.
    return !this.#lostRoll.has(candidate) && (!rejection || this.budget.ended);
  }

  #recurseOn(feeders: readonly PendingActivation[]): void {
    const texts = feeders.map(({ text }) => text);
    this.evaluator.text.addRecursion(
      feeders.map(({ candidate, text }) => ({ origin: { in: 'entry', ...refOf(candidate) }, text })),
    );
    this.#shortlist.read(texts);
    this.budget.noteRecursion?.(texts.join('\n'));
  }

  #passAfter(pass: Pass, feeders: readonly PendingActivation[]): Pass | undefined {
    const { evaluator } = this;
    const recursion: Pass = { ...pass, kind: 'recursion', round: pass.round + 1 };
    if (!this.budget.ended) {
      if (feeders.some(({ candidate }) => evaluator.recurses(candidate.book))) return recursion;
      if (pass.kind === 'deeper' && evaluator.settings.recursive && evaluator.text.hasRecursion) return recursion;
      if (this.#wantsDeeper(pass)) return { ...pass, kind: 'deeper', extraDepth: pass.extraDepth + 1 };
    }
    const level = this.#levels.shift();
    return level === undefined ? undefined : { ...recursion, level };
  }

  #wantsDeeper({ extraDepth }: Pass): boolean {
    const { depth, minActivations, minActivationsMaxDepth } = this.evaluator.settings;
    const deepest = Math.min(
      minActivationsMaxDepth > 0 ? minActivationsMaxDepth : Infinity,
      this.#context.input.chat.length,
    );
    return this.#activations.size < minActivations && depth + extraDepth <= deepest;
  }
}

/** Forced entries queue first, then sticky ones, then those summoned from outside; the rest keep their rank. */
function precedence(activation: PendingActivation): number {
  return 4 * Number(isForced(activation)) + 2 * Number(activation.sticky) + Number(isExternal(activation));
}

const PROGRESS: readonly Rejection['reason'][] = [
  'no-key-found',
  'awaits-recursion',
  'excluded-from-recursion',
  'recursion-off',
  'recursion-limit',
  'runaway-pattern',
  'filter',
  'lost-group',
  'lost-roll',
  'over-budget',
];

/** How far an entry got before this stopped it. */
function progressOf({ reason }: Rejection): number {
  return PROGRESS.indexOf(reason);
}
