import { computed, untracked } from '@preact/signals';
import { tryEntry } from '../../shared/engine/explain/try-entry';
import { timeSlices } from '../../shared/engine/time-slices';
import { isReply } from '../../shared/lore/message';
import { replySpeakers } from '../host/chat/characters';
import { chatMessages, isGroupChat } from '../host/chat/chat';
import { onChatOpened } from '../host/chat/chat-events';
import { withGroupMemberBooks } from '../host/lore/group-member-books';
import { hookScans } from '../host/lore/hooks/scan-hooks';
import { rebuiltLines } from '../host/lore/scan-text';
import { interceptTimedEffectCommands } from '../host/lore/timed-effect-commands';
import { loadWorldInfoModules } from '../host/lore/world-info-modules';
import { expectedBudget } from '../host/lore/world-info-settings';
import { booleanSetting } from '../host/settings';
import type { Library } from '../library/library';
import { labelOf } from './books/library-book';
import { removeWaitingEntries } from './books/native-extensions';
import type { Generation, GenerationService } from './generation-api';
import { chatSteering, steerModeOf } from './plan/chat-steering';
import { entriesWithKey } from './plan/forced-keys';
import { GenerationPlanner } from './plan/generation-planner';
import { anyForgiving, forgivingFor, keyMatching, wordListSettled } from './plan/key-matching';
import { Recorder } from './recorder';
import { previewPorts } from './scan/ports';
import { nextGeneration, ScanInputBuilder } from './scan/scan-input-builder';
import { answerTimedEffect } from './timers/timed-effect-answers';

export type { GenerationService };

/** Connects SillyTavern's generation hooks to the engine, the prompt and the record. */
export function startGeneration(library: Library, signal: AbortSignal): GenerationService {
  const scansNativeBooks = booleanSetting('scansNativeBooks', false);
  const inputBuilder = new ScanInputBuilder(library, signal);
  const recorder = new Recorder(signal);
  const planner = new GenerationPlanner(inputBuilder, recorder, scansNativeBooks, signal);
  const loadActiveBooks = hookScans(
    {
      prepare: (generation) => planner.prepare(generation),
      addCampaign: (loaded) => inputBuilder.addCampaign(nextGeneration(), loaded, 'ours'),
      addCampaignToOutsideScan: (loaded) => planner.addCampaignToOutsideScan(loaded),
      beforeHostScan: removeWaitingEntries,
    },
    signal,
  );

  const activeBooks: GenerationService['activeBooks'] = async (reply) => {
    await planner.warmUp();
    const loaded = await loadActiveBooks();
    const books = reply ? await withGroupMemberBooks(loaded.books, reply) : loaded.books;
    return inputBuilder.booksFor(nextGeneration(), { ...loaded, books });
  };
  const prepareScan: GenerationService['prepareScan'] = async (messages, books, trigger = 'normal') => {
    await Promise.all([loadWorldInfoModules(), wordListSettled()]);
    const given = { books, lines: rebuiltLines(messages), budget: expectedBudget() };
    return {
      input: await inputBuilder.inputFor({ ...nextGeneration(), trigger, messages }, given),
      ports: previewPorts(),
    };
  };

  interceptTimedEffectCommands(
    (call) => answerTimedEffect(call, { inputBuilder, activeBooks, unrecorded: planner.unrecordedTimers }),
    signal,
  );

  // A failure is only logged here. The next generation repeats the work and reports it to the user.
  const inBackground = (work: () => Promise<unknown>) => void work().catch(console.warn);
  const usesEngine = computed(() => library.activeBooks.value.length > 0 || scansNativeBooks.value);
  const indexHostsBooks = () =>
    (usesEngine.peek() || untracked(chatSteering).length > 0) && inBackground(() => activeBooks('anyone'));
  onChatOpened(indexHostsBooks, signal);
  signal.addEventListener('abort', usesEngine.subscribe(indexHostsBooks));
  signal.addEventListener(
    'abort',
    library.activeBooks.subscribe(() => inBackground(() => planner.warmUp())),
  );

  const prepareMatching = async () => {
    if (!anyForgiving(keyMatching().peek())) return;
    await wordListSettled();
    await forgivingFor([])?.prepare(await activeBooks('anyone'), timeSlices(signal));
  };
  onChatOpened(() => inBackground(prepareMatching), signal);
  for (const cause of [keyMatching(), library.activeBooks]) {
    signal.addEventListener(
      'abort',
      cause.subscribe(() => inBackground(prepareMatching)),
    );
  }

  return {
    scansNativeBooks,
    prepareMatching,
    prepareNativeBook: (name, pause) => inputBuilder.campaignBooks.prepareNative(name, pause),
    activeBooks,
    prepareScan,
    ready: () => planner.warmUp().then(prepareMatching),
    contribute: (contributor, until) => inputBuilder.contributors.add(contributor, until),
    onRecord: (listener, until) => recorder.recorded.add(listener, until),
    async force(key) {
      const externalActivations = entriesWithKey(await activeBooks('anyone'), key).filter(
        (one) => steerModeOf(one) !== 'muted',
      );
      planner.force(externalActivations);
      return externalActivations.length;
    },
    async prepareNextReply(messages, books) {
      const { input, ports } = await prepareScan(messages, books);
      // A group has no speaker between generations, so the member who replied last is taken.
      const lastReply = isGroupChat() ? messages.findLast(isReply) : undefined;
      const speaker = lastReply ? replySpeakers()(lastReply) : input.speaker;
      const generation: Generation = { ...nextGeneration(), preview: true, speaker, messages };
      const additions = await inputBuilder.contributors.additions(generation, inputBuilder.hasCampaign);
      return { input: { ...input, speaker, externalActivations: planner.forced }, ports, additions };
    },
    async tryEntry(book, entry, text) {
      const { input, ports } = await prepareScan(
        chatMessages(),
        anyForgiving(keyMatching().peek()) ? await activeBooks() : [],
      );
      return tryEntry(labelOf(book), entry, text, { input, ports });
    },
  };
}
