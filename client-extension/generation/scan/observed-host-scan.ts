import type { Activation } from '../../../shared/engine/activation';
import { type Candidate, IndexedBook, refOf } from '../../../shared/engine/indexed-book';
import { type ScanResult, scan } from '../../../shared/engine/scan';
import type { ScanInput } from '../../../shared/engine/scan-input';
import type { Timer } from '../../../shared/engine/timers';
import { entryKey, type Rejection } from '../../../shared/engine/verdict';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import type { HostPass } from '../../host/lore/hooks/scan-callbacks';
import { nativeKey, savedContentOf } from '../../host/lore/native-books';
import { emptyNativeBook, readNative } from '../books/native-books';
import { previewPorts } from './ports';

/** Observes a scan that SillyTavern runs itself. Its events give the activated entries but no causes; see `explain`. */
export class ObservedHostScan {
  readonly input: ScanInput;
  /** Whether any active book has a vectorized entry. */
  hasVectorized = false;
  readonly #books = new Map<string, IndexedBook>();
  readonly #pending = new Map<NativeEntry, { passedRoll: boolean; sticky: boolean }>();
  readonly #externalKeys: ReadonlySet<string>;

  constructor(input: ScanInput, external: readonly NativeEntry[]) {
    this.input = input;
    this.#externalKeys = new Set(external.map(nativeKey));
  }

  addPass({ all, passedGroups, passedRoll, isSticky }: HostPass): void {
    this.hasVectorized ||= all.some(({ vectorized, disable }) => vectorized && !disable);
    const passed = new Set(passedRoll);
    for (const entry of passedGroups) {
      this.#pending.set(entry, { passedRoll: passed.has(entry), sticky: Boolean(entry.sticky) && isSticky(entry) });
    }
  }

  includes(entry: NativeEntry): boolean {
    return this.#pending.has(entry);
  }

  /** The scan's verdicts, with `extension` as a placeholder for every cause until `explain` finds the real ones. */
  result(activated: readonly NativeEntry[], timers: readonly Timer[]): Omit<ScanResult, 'runaways'> {
    const won = new Set(activated.map(nativeKey));
    const activations = activated.map((native): Activation => {
      const candidate = this.#candidateOf(native);
      const sticky = this.#pending.get(native)?.sticky ?? false;
      return {
        candidate,
        entry: candidate.entry,
        sticky,
        text: String(native.content ?? ''),
        cause: { reason: 'extension' },
      };
    });
    const rejections = [...this.#pending]
      .filter(([native]) => !won.has(nativeKey(native)))
      .map(([native, { passedRoll }]): [Candidate, Rejection] => [
        this.#candidateOf(native),
        passedRoll
          ? { reason: 'over-budget', budget: 'shared', limit: this.input.budget }
          : { reason: 'lost-roll', chance: Number(native.probability) },
      ]);
    return { activations, rejections: new Map(rejections), timers };
  }

  /** Finds each activation's cause by scanning only the activated entries, with groups, rolls and the budget off. */
  async explain(activations: readonly Activation[]): Promise<Activation[]> {
    const books = [...this.#books.values()].map((book) => {
      const entries = activations.filter(({ candidate }) => candidate.book === book).map(withoutLimits);
      return { book: new IndexedBook(book.label, entries), tier: 'global' as const };
    });
    const timers = activations
      .filter(({ sticky }) => sticky)
      .map(
        ({ candidate }): Timer => ({ ...refOf(candidate), kind: 'sticky', unit: 'messages', left: 1, fresh: false }),
      );
    const externalActivations = activations
      .filter(({ candidate, entry }) => this.#externalKeys.has(`${candidate.book.label.id}.${entry.uid}`))
      .map(({ candidate, entry }) => ({ ...refOf(candidate), reason: externalReason(entry) }));

    const again = await scan({ ...this.input, books, timers, externalActivations }, previewPorts());
    const keyOf = ({ candidate }: Activation) => entryKey(refOf(candidate));
    const causes = new Map(again.activations.map((activation) => [keyOf(activation), activation.cause]));
    return activations.map((activation) => ({
      ...activation,
      cause: causes.get(keyOf(activation)) ?? activation.cause,
    }));
  }

  #candidateOf(native: NativeEntry): Candidate {
    const name = String(native.world);
    const book = this.#books.get(name) ?? emptyNativeBook(name);
    this.#books.set(name, book);
    const uid = Number.isInteger(Number(native.uid)) ? Number(native.uid) : -1 - book.size;
    // SillyTavern's copy has its macros expanded and its decorators removed, so the saved content is used.
    return book.put(readNative({ ...native, content: savedContentOf(native) ?? native.content }, uid));
  }
}

/** Vector Storage force-activates entries as any extension does, so only the `vectorized` flag tells the two apart. */
export function externalReason({ vectorized }: { readonly vectorized: boolean }): 'similar' | 'extension' {
  return vectorized ? 'similar' : 'extension';
}

function withoutLimits({ candidate, entry, text }: Activation) {
  const content = [...candidate.decoratorLines, text].join('\n');
  return { ...entry, content, group: '', useProbability: false, ignoreBudget: true };
}
