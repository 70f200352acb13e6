import { computed } from '@preact/signals';
import { tryEntry } from '../../shared/engine/try-entry';
import { onChatOpened } from '../host/chat/chat-events';
import { withGroupMemberBooks } from '../host/lore/group-member-books';
import { loadActiveNativeBooks } from '../host/lore/native-books';
import { hookScans } from '../host/lore/scan-hooks';
import { expectedBudget, rebuiltLines } from '../host/lore/scan-text';
import { loadWorldInfoModules } from '../host/lore/world-info-modules';
import { booleanSetting } from '../host/settings';
import type { Library } from '../library/library';
import { entriesWithKey } from './forced-keys';
import type { Generation } from './generation-api';
import { labelOf } from './library-book';
import { rehearsalPorts } from './ports';
import { Recorder } from './recorder';
import { Stage, turnAtEnd } from './stage';
import { TurnPlanner } from './turn-planner';

export type { Generation };

/** Joins SillyTavern's generations: hooks, then the engine, then the prompt, then the record. */
export function startGeneration(library: Library, signal: AbortSignal): Generation {
  const scansNativeBooks = booleanSetting('scansNativeBooks', false);
  const stage = new Stage(library, signal);
  const recorder = new Recorder(signal);
  const planner = new TurnPlanner(stage, recorder, scansNativeBooks, signal);
  hookScans((turn) => planner.prepare(turn), signal);

  const activeBooks: Generation['activeBooks'] = async (reply) => {
    await planner.warmUp();
    const native = await loadActiveNativeBooks();
    return stage.booksFor(turnAtEnd(), reply ? await withGroupMemberBooks(native, reply) : native);
  };
  const rehearse: Generation['rehearse'] = async (messages, books, trigger = 'normal') => {
    await loadWorldInfoModules();
    const given = { books, lines: rebuiltLines(messages), budget: expectedBudget() };
    return { input: await stage.inputFor({ trigger, dryRun: true, messages }, given), ports: rehearsalPorts() };
  };

  // A failure here comes again, and is told, on the next turn.
  const inBackground = (work: () => Promise<unknown>) => void work().catch(console.warn);
  const usesEngine = computed(() => library.activeBooks.value.length > 0 || scansNativeBooks.value);
  const indexHostsBooks = () => usesEngine.peek() && inBackground(() => activeBooks('anyone'));
  onChatOpened(indexHostsBooks, signal);
  signal.addEventListener('abort', usesEngine.subscribe(indexHostsBooks));
  signal.addEventListener(
    'abort',
    library.activeBooks.subscribe(() => inBackground(() => planner.warmUp())),
  );

  return {
    scansNativeBooks,
    activeBooks,
    rehearse,
    ready: () => planner.warmUp(),
    contribute: (contributor, until) => stage.contributors.add(contributor, until),
    onRecord: (listener, until) => recorder.recorded.add(listener, until),
    async force(key) {
      const summons = entriesWithKey(await activeBooks('anyone'), key);
      planner.force(summons);
      return summons.length;
    },
    async tryEntry(book, entry, text) {
      const { input, ports } = await rehearse([], []);
      return tryEntry(labelOf(book), entry, text, { input, ports });
    },
  };
}
