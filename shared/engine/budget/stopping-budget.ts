import { type Contender, needsRoll } from '../contender';
import type { IndexedBook } from '../indexed-book';
import { mayHaveEffects } from '../macros';
import { type Admission, type Budget, bookPurses } from './budget';
import type { Purse } from './purse';
import { type Mark, RunningText } from './running-text';

interface Unweighed extends Mark {
  readonly contender: Contender;
  readonly unexpanded: string;
}

/** SillyTavern's budget: the first entry that overflows it ends it, for all but those that ignore it. */
export class StoppingBudget implements Budget {
  ended = false;
  readonly #admission: Admission;
  readonly #purseOf: (book: IndexedBook) => Purse | undefined;
  /** Of earlier passes, SillyTavern charges only the text that went on to recursion. */
  #recursionText = '';

  constructor(admission: Admission) {
    this.#admission = admission;
    this.#purseOf = bookPurses(admission);
  }

  noteRecursion(text: string): void {
    if (text) this.#recursionText = `${text}\n${this.#recursionText}`;
  }

  async admit(contenders: readonly Contender[]): Promise<void> {
    const { passesRoll, expandMacros } = this.#admission;
    const running = new RunningText(this.#recursionText, this.#admission);
    const unweighed: Unweighed[] = [];
    for (const contender of contenders) {
      // Entries are weighed in batches, but no die is rolled and no macro run for one that lies past the overflow.
      if (needsRoll(contender) || mayHaveEffects(contender.text)) await this.#weigh(unweighed.splice(0), running);
      const { text: unexpanded, entry } = contender;
      if (this.ended && !entry.ignoreBudget) this.#cut(contender);
      if (contender.obstacle || !passesRoll(contender)) continue;
      contender.text = expandMacros(unexpanded);
      if (!entry.ignoreBudget && !(await this.#payBook(contender))) continue;
      const mark = running.append(contender.text);
      if (!entry.ignoreBudget) unweighed.push({ ...mark, contender, unexpanded });
    }
    await this.#weigh(unweighed, running);
  }

  async #weigh(batch: readonly Unweighed[], running: RunningText): Promise<void> {
    const overflow = await running.firstOverflow(batch);
    if (!overflow) return;
    this.ended = true;
    for (const { contender, unexpanded } of batch.slice(batch.indexOf(overflow))) {
      this.#cut(contender);
      // Cut entries can still feed a delayed round of recursion, and SillyTavern never expanded the later ones.
      if (contender !== overflow.contender) contender.text = unexpanded;
    }
  }

  #cut(contender: Contender): void {
    contender.obstacle = { reason: 'over-budget', budget: 'shared', limit: this.#admission.limit };
  }

  /** A budget of the book's own, which exists only where the user has set one. */
  async #payBook(contender: Contender): Promise<boolean> {
    const purse = this.#purseOf(contender.candidate.book);
    if (!purse) return true;
    if (await purse.affords(contender.text)) purse.spend(contender.text);
    else contender.obstacle = { reason: 'over-budget', budget: 'book', limit: purse.limit };
    return !contender.obstacle;
  }
}
