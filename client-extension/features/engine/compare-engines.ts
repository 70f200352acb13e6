import { differenceBy } from 'lodash-es';
import { scan } from '../../../shared/engine/scan';
import { type Entry, entryTitle } from '../../../shared/lore/entry';
import { fromNativeEntry, toNativeEntry } from '../../../shared/lore/native-entry';
import type { GenerationService } from '../../generation/generation';
import { chatMessages } from '../../host/chat/chat';
import { expandMacros, snapshotVariables } from '../../host/chat/macros';
import { typedMessage } from '../../host/chat/message-box';
import { withDice } from '../../host/lore/dice';
import { scanByHost } from '../../host/lore/host-scan';
import { addBooksToHostScan } from '../../host/lore/native-books';

interface Injected {
  readonly title: string;
  /** The entry's content, order and position, serialized for comparison. */
  readonly effect: string;
}

export interface EngineComparison {
  /** Whether both engines inject the same texts, in the same positions and order. */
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

/** Runs both engines on the open chat with the same rolls. Like SillyTavern's dry runs, it ignores timers. */
export async function compareEngines(generation: GenerationService): Promise<EngineComparison> {
  const all = await generation.activeBooks();
  const books = all.filter(({ book }) => book.label.settings.rules === 'sillytavern');
  const draft = typedMessage();
  const { input, ports } = await generation.prepareScan([...chatMessages(), ...(draft.mes ? [draft] : [])], books);
  // Every roll gets the same value, so that other code calling `Math.random` meanwhile cannot shift the rolls.
  const roll = Math.random();

  // Ours goes first, so that it gains nothing from the token counts that the host leaves in the cache.
  const ours = await timed(roll, async () => {
    const { activations } = await scan({ ...input, timers: [], forgiving: undefined }, { ...ports, expandMacros });
    return activations.map(({ entry, text }) => injectedOf({ ...entry, content: text }));
  });

  const entriesByBook = new Map(
    books.map(({ book }) => [
      book.label.native ? book.label.name : book.label.id,
      book.candidates().map(({ entry }) => toNativeEntry(entry)),
    ]),
  );
  const hostScan = new AbortController();
  addBooksToHostScan(entriesByBook, hostScan.signal);
  const request = { lines: input.chat, budget: input.budget, trigger: input.trigger, dryRun: true };
  const host = await timed(roll, async () =>
    (await scanByHost(request)).map((native) => injectedOf(fromNativeEntry(native, Number(native.uid)))),
  ).finally(() => hostScan.abort());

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

/** Times one engine. Macros really run, since one entry may read a variable that another sets, and are then undone. */
async function timed(roll: number, run: () => Promise<Injected[]>): Promise<{ result: Injected[]; ms: number }> {
  const restoreVariables = snapshotVariables();
  const start = performance.now();
  try {
    const result = await withDice(() => roll, run);
    return { result, ms: performance.now() - start };
  } finally {
    restoreVariables();
  }
}
