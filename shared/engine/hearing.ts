import type { RuleSet } from '../lore/rule-set';
import type { Budget } from './budget/budget';
import { type Contender, isForced, isSummoned, needsRoll } from './contender';
import type { Court } from './court';
import { splitDecorators } from './decorators';
import { type Candidate, firstOf, refOf } from './indexed-book';
import { FIRST_PASS, Judge, type Pass } from './judge';
import { type Ranking, rankingOf } from './ranking';
import type { ActiveBook } from './scan-input';
import { Shortlist } from './shortlist';
import type { Cause, Obstacle } from './verdict';

/** The passes of one scan over the books of one rule set. */
export class Hearing {
  /** In the order in which they were let in. */
  readonly #winners = new Map<Candidate, Contender>();
  /** For each entry that was judged and stayed out, the obstacle of the pass in which it got furthest. */
  readonly obstacles = new Map<Candidate, Obstacle>();
  readonly judge: Judge;
  readonly budget: Budget;
  readonly #court: Court;
  readonly #shortlist: Shortlist;
  readonly #ranking: Ranking;
  readonly #levels: number[];
  readonly #lostRoll = new Set<Candidate>();
  /** Winners of the other rule set, whose text joins the first round of recursion. */
  #inherited: readonly Contender[];

  constructor(ruleSet: RuleSet, active: readonly ActiveBook[], court: Court, earlier: readonly Contender[]) {
    const books = active.map(({ book }) => book);
    this.#court = court;
    this.#inherited = earlier;
    this.judge = new Judge(ruleSet, court);
    this.#shortlist = new Shortlist(books, court, this.judge);
    this.#ranking = rankingOf(active, this.judge.settings);
    this.#levels = [...new Set(books.flatMap((book) => [...book.survey.recursionLevels]))].sort((a, b) => a - b);
    this.budget = this.judge.rules.openBudget({
      ...court.ports,
      limit: court.input.budget,
      spent: earlier.map(({ text }) => text),
      passesRoll: (contender) => this.#passesRoll(contender),
    });
  }

  get winners(): Contender[] {
    return [...this.#winners.values()];
  }

  async run(): Promise<void> {
    const { maxPasses } = this.judge.settings;
    let pass: Pass | undefined = { ...FIRST_PASS, level: this.#levels.shift() ?? 0 };
    for (let passes = 0; pass && (maxPasses === 0 || passes < maxPasses); passes++) {
      const feeders = [...this.#inherited, ...(await this.#hear(pass))].filter((one) => this.#feedsRecursion(one));
      this.#inherited = [];
      pass = this.#passAfter(pass, feeders);
      if (pass) this.#recurseOn(feeders);
    }
  }

  /** Gives the contenders that got past their groups. */
  async #hear(pass: Pass): Promise<Contender[]> {
    const { judge } = this;
    const contenders = (await this.#putForward(pass)).sort((a, b) => precedence(b) - precedence(a));
    const forced = contenders.filter(isForced);
    const ungrouped = await judge.rules.contestGroups(contenders.slice(forced.length), {
      winners: [...this.winners, ...forced],
      scoring: judge.settings.groupScoring,
      random: this.#court.ports.random,
      score: ({ candidate, entry }) => judge.matcher.score(candidate, entry, judge.haystackOf(candidate, pass)),
      isCooling: ({ candidate }) => this.#court.timers.coolingOf(candidate) !== undefined,
    });
    const queue = [...forced, ...ungrouped];
    await this.budget.admit(queue);
    for (const contender of contenders) this.#conclude(contender);
    return queue;
  }

  async #putForward(pass: Pass): Promise<Contender[]> {
    const { judge } = this;
    const candidates = this.#shortlist
      .forPass(pass)
      .filter((candidate) => this.#isOpen(candidate))
      .sort(this.#ranking);
    const early = candidates.map((candidate) => judge.beforeKeys(candidate, pass));
    for (const [at, candidate] of candidates.entries()) {
      if (!early[at]) judge.matcher.startPatterns(candidate, () => judge.haystackOf(candidate, pass));
    }
    const contenders: Contender[] = [];
    for (const [at, candidate] of candidates.entries()) {
      const verdict = early[at] ?? (await judge.matcher.judge(candidate, judge.haystackOf(candidate, pass)));
      if (verdict.active) contenders.push(this.#contenderOf(candidate, verdict.cause));
      else this.#noteObstacle(candidate, verdict.obstacle);
    }
    return contenders;
  }

  #isOpen(candidate: Candidate): boolean {
    const first = firstOf(candidate);
    // A summons stands in for all the entries with its uid at once, unless their decorator comes first.
    const stoodInFor =
      first !== candidate && this.#court.summons.has(first) && !candidate.decorators.includes('@@activate');
    return !this.#winners.has(first) && !stoodInFor;
  }

  #contenderOf(candidate: Candidate, cause: Cause): Contender {
    const handedIn = cause.reason === 'decorator' ? undefined : this.#court.summons.get(candidate)?.entry;
    return {
      candidate,
      cause,
      entry: handedIn ?? candidate.entry,
      text: handedIn ? splitDecorators(handedIn.content).body : candidate.body,
      sticky: this.#court.timers.isSticky(candidate),
    };
  }

  #passesRoll(contender: Contender): boolean {
    if (!needsRoll(contender)) return true;
    const roll = { rolled: this.#court.ports.random() * 100, chance: contender.entry.probability };
    if (this.judge.rules.winsRoll(roll.rolled, roll.chance)) contender.roll = roll;
    else contender.obstacle = { reason: 'lost-roll', ...roll };
    return !contender.obstacle;
  }

  /** The loser of a group comes back in the next pass, as does, in SillyTavern, much else that it could forget. */
  #conclude(contender: Contender): void {
    const { candidate, obstacle } = contender;
    if (!obstacle) {
      const first = firstOf(candidate);
      this.#winners.set(first, { ...contender, candidate: first });
      this.obstacles.delete(first);
    } else this.#noteObstacle(candidate, obstacle);
    if (obstacle?.reason === 'lost-roll') this.#lostRoll.add(candidate);

    const comesBack =
      obstacle?.reason === 'lost-group' ||
      (obstacle?.reason === 'lost-roll' && isSummoned(contender)) ||
      (obstacle?.reason === 'over-budget' && this.budget.ended);
    if (!comesBack) this.#shortlist.settle(candidate);
  }

  #noteObstacle(candidate: Candidate, obstacle: Obstacle): void {
    const known = this.obstacles.get(candidate);
    const gotFurther = !known || progressOf(obstacle) > progressOf(known);
    if (gotFurther && !this.#winners.has(firstOf(candidate))) this.obstacles.set(candidate, obstacle);
  }

  #feedsRecursion({ candidate, entry, obstacle }: Contender): boolean {
    if (entry.preventRecursion || candidate.book.label.settings.recursive_scanning === false) return false;
    // SillyTavern hands on the text of what its budget cut, though only a delayed level gets to read it.
    return !this.#lostRoll.has(candidate) && (!obstacle || this.budget.ended);
  }

  #recurseOn(feeders: readonly Contender[]): void {
    const texts = feeders.map(({ text }) => text);
    this.judge.text.addRecursion(
      feeders.map(({ candidate, text }) => ({ origin: { in: 'entry', ...refOf(candidate) }, text })),
    );
    this.#shortlist.read(texts);
    this.budget.noteRecursion?.(texts.join('\n'));
  }

  #passAfter(pass: Pass, feeders: readonly Contender[]): Pass | undefined {
    const { judge } = this;
    const recursion: Pass = { ...pass, kind: 'recursion', round: pass.round + 1 };
    if (!this.budget.ended) {
      if (feeders.some(({ candidate }) => judge.recurses(candidate.book))) return recursion;
      if (pass.kind === 'deeper' && judge.settings.recursive && judge.text.hasRecursion) return recursion;
      if (this.#wantsDeeper(pass)) return { ...pass, kind: 'deeper', extraDepth: pass.extraDepth + 1 };
    }
    const level = this.#levels.shift();
    return level === undefined ? undefined : { ...recursion, level };
  }

  #wantsDeeper({ extraDepth }: Pass): boolean {
    const { depth, minActivations, minActivationsMaxDepth } = this.judge.settings;
    const deepest = Math.min(
      minActivationsMaxDepth > 0 ? minActivationsMaxDepth : Infinity,
      this.#court.input.chat.length,
    );
    return this.#winners.size < minActivations && depth + extraDepth <= deepest;
  }
}

/** Forced entries queue first, then sticky ones, then those summoned from outside; the rest keep their rank. */
function precedence(contender: Contender): number {
  return 4 * Number(isForced(contender)) + 2 * Number(contender.sticky) + Number(isSummoned(contender));
}

const PROGRESS: readonly Obstacle['reason'][] = [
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
function progressOf({ reason }: Obstacle): number {
  return PROGRESS.indexOf(reason);
}
