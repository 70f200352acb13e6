import type { Operation } from '../../../shared/contract/subjects/entry-routes';
import { renumberWakes } from '../../../shared/lore/wakes';
import { isNativeId } from '../book-id';
import type { Library } from '../library';
import type { BookStore, TakenStep } from './book-store';
import { asLibraryEntries, asNativeEntries } from './convert-entries';
import type { NativeStore } from './native-store';
import type { PageSteps } from './page-steps';

type Transfer = Extract<Operation, { to: string }>;

/**
 * Steps that span a native book and another book. No transaction covers both, so such a step is a series of parts. A
 * move copies first and deletes second: whatever fails, no entry is lost.
 */
export class MixedSteps {
  readonly #edits: BookStore;
  readonly #native: NativeStore;
  readonly #library: Library;
  readonly #steps: PageSteps;

  constructor(edits: BookStore, native: NativeStore, library: Library, steps: PageSteps) {
    this.#edits = edits;
    this.#native = native;
    this.#library = library;
    this.#steps = steps;
  }

  async batch(operations: readonly Operation[]): Promise<TakenStep> {
    const parts: TakenStep[] = [];
    try {
      for (const operation of operations) {
        if (!('to' in operation) || operation.to === operation.book) parts.push(await this.#edits.batch([operation]));
        else for await (const part of this.#transfer(operation)) parts.push(part);
      }
    } catch (error) {
      // A second try would otherwise make the copies twice.
      await this.#undoAll(parts, [], false).catch(console.warn);
      throw error;
    }
    return this.#join(parts);
  }

  async *#transfer({ op, book, uids: given, to }: Transfer): AsyncGenerator<TakenStep> {
    const uids = [...new Set(given)];
    if (uids.length === 0) return;
    if (!isNativeId(book) && !isNativeId(to)) return yield this.#edits.batch([{ op, book, uids, to }]);
    const copied = await this.#copy(book, uids, to);
    yield copied;
    const renumbering = await this.#wakesRenumbering(uids, copied, to);
    if (renumbering.length > 0) yield this.#edits.batch(renumbering);
    if (op === 'move') yield this.#edits.batch([{ op: 'delete', book, uids }]);
  }

  async #copy(book: string, uids: readonly number[], to: string): Promise<TakenStep> {
    const entries = isNativeId(book)
      ? await this.#native.rawEntries(book, uids)
      : asNativeEntries((await this.#library.open(book)).peek(), uids);
    if (isNativeId(to)) return this.#native.step(to, (edit) => entries.map((entry) => edit.add(entry)));
    return this.#edits.batch(asLibraryEntries(entries).map((entry) => ({ op: 'add', book: to, entry })));
  }

  /** In another book, an entry's `wakes` can name only the entries that went there with it, by their new uids. */
  async #wakesRenumbering(uids: readonly number[], { created }: TakenStep, book: string): Promise<Operation[]> {
    const newUid = new Map(created.map(({ uid }, at) => [uids[at] as number, uid]));
    const copies = new Set(newUid.values());
    return (await this.#library.open(book))
      .peek()
      .entries.filter(({ uid, wakes }) => wakes && copies.has(uid))
      .map(({ uid, wakes }) => ({ op: 'update', book, uid, fields: renumberWakes({ wakes }, newUid) }));
  }

  #join(parts: TakenStep[]): TakenStep {
    const [created, partial] = [parts.flatMap((part) => part.created), parts.some((part) => part.partial)];
    // Both lists outlast a refused undo, so that the next try goes on from the part that was refused.
    const reversals: TakenStep[] = [];
    return { stepId: this.#steps.add((force) => this.#undoAll(parts, reversals, force)), created, partial };
  }

  async #undoAll(parts: TakenStep[], reversals: TakenStep[], force: boolean): Promise<TakenStep> {
    for (let part = parts.at(-1); part; part = parts.at(-1)) {
      reversals.push(await this.#edits.undoStep(part.stepId, force));
      parts.pop();
    }
    return this.#join(reversals);
  }
}
