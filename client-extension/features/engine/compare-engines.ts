import { differenceBy } from 'lodash-es';
import { scan } from '../../../shared/engine/scan';
import { type Entry, entryTitle } from '../../../shared/lore/entry';
import { fromNativeEntry, toNativeEntry } from '../../../shared/lore/native-entry';
import type { GenerationService } from '../../generation/generation';
import { chatMessages } from '../../host/chat/chat';
import { expandMacros, snapshotVariables } from '../../host/chat/macros';
import { withDice } from '../../host/lore/dice';
import { scanByHost } from '../../host/lore/host-scan';
import { addBooksToHostScan } from '../../host/lore/native-books';
import { draftMessage } from '../../host/lore/scan-text';

interface Injected {
  readonly title: string;
  /** All that decides what it adds to the prompt. */
  readonly effect: string;
}

export interface Comparison {
  /** The same texts, in the same places and the same order. */
  readonly agree: boolean;
  readonly injected: number;
  readonly onlyHost: readonly string[];
  readonly onlyOurs: readonly string[];
  readonly hostMs: number;
  readonly oursMs: number;
  readonly entriesScanned: number;
  /** The books under RoleForge's rules, which SillyTavern cannot run. */
  readonly leftOut: readonly string[];
}

/** Runs both engines on the open chat with the same dice. Like the host's own dry runs, it leaves timers out. */
export async function compareEngines(generation: GenerationService): Promise<Comparison> {
  const all = await generation.activeBooks();
  const books = all.filter(({ book }) => book.label.settings.rules === 'sillytavern');
  const draft = draftMessage();
  const { input, ports } = await generation.prepareScan([...chatMessages(), ...(draft.mes ? [draft] : [])], books);
  // One number for every roll, so that it does not matter who else in the page rolls meanwhile.
  const die = Math.random();

  // Ours goes first, so that it gains nothing from the token counts that the host leaves in the cache.
  const ours = await timed(die, async () => {
    const { activations } = await scan({ ...input, timers: [] }, { ...ports, expandMacros });
    return activations.map(({ entry, text }) => injectedOf({ ...entry, content: text }));
  });

  const lent = new Map(
    books.map(({ book }) => [
      book.label.native ? book.label.name : book.label.id,
      book.candidates().map(({ entry }) => toNativeEntry(entry)),
    ]),
  );
  const lending = new AbortController();
  addBooksToHostScan(lent, lending.signal);
  const request = { lines: input.chat, budget: input.budget, trigger: input.trigger, dryRun: true };
  const host = await timed(die, async () =>
    (await scanByHost(request)).map((native) => injectedOf(fromNativeEntry(native, Number(native.uid)))),
  ).finally(() => lending.abort());

  const onlyIn = (one: readonly Injected[], other: readonly Injected[]) =>
    differenceBy(one, other, 'effect').map(({ title }) => title);
  const prompt = ({ result }: typeof ours) => JSON.stringify(result.map(({ effect }) => effect));
  return {
    agree: prompt(ours) === prompt(host),
    injected: host.result.length,
    onlyHost: onlyIn(host.result, ours.result),
    onlyOurs: onlyIn(ours.result, host.result),
    hostMs: host.ms,
    oursMs: ours.ms,
    entriesScanned: books.reduce((sum, { book }) => sum + book.size, 0),
    leftOut: all.filter((active) => !books.includes(active)).map(({ book }) => book.label.name),
  };
}

function injectedOf(entry: Entry): Injected {
  const effect = JSON.stringify([entry.content, entry.insertion_order, entry.insertion_position, entry.outletName]);
  return { title: entryTitle(entry), effect };
}

/** Macros run for real, as one entry may read what another has set, and are undone afterwards. */
async function timed(die: number, run: () => Promise<Injected[]>): Promise<{ result: Injected[]; ms: number }> {
  const restoreVariables = snapshotVariables();
  const start = performance.now();
  try {
    const result = await withDice(() => die, run);
    return { result, ms: performance.now() - start };
  } finally {
    restoreVariables();
  }
}
