import pLimit from 'p-limit';
import { timeSlices } from '../../../../shared/engine/time-slices';
import { errorMessage } from '../../../../shared/errors/error-message';
import type { Message } from '../../../../shared/lore/message';
import { type Mark, markedPassages, readMarks } from '../../../../shared/memory/marks';
import { type IndexedPassage, passageRef, StoryIndex } from '../../../../shared/memory/story-index';
import { chatMessages, openChatId } from '../../../host/chat/chat';
import { messageReader, readerVersion } from '../../../host/chat/message-reader';
import { loadWorldInfoModules } from '../../../host/lore/world-info-modules';
import { warnOnce } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { storyLineage } from '../../../library/story-lineage';
import { changeMemory, storedMemory } from '../settings';
import { type EarlierChat, readEarlierChats } from './earlier-chats';

/** The open chat's story, up to date with its messages. */
export interface IndexedStory {
  readonly index: StoryIndex;
  readonly marks: ReadonlyMap<IndexedPassage, Mark>;
  readonly earlier: readonly EarlierChat[];
  /** The names of the earlier chats whose files are gone. */
  readonly missing: readonly string[];
}

/** Keeps the index of one chat and those that it continues from, and lets one reader at a time use it. */
export class StoryReader {
  readonly #closed: AbortSignal;
  readonly #oneAtATime = pLimit(1);
  #indexed: { index: StoryIndex; version: string } | undefined;
  #earlier: { lineage: string; found: EarlierChat[]; missing: string[] } = { lineage: '[]', found: [], missing: [] };

  constructor(closed: AbortSignal) {
    this.#closed = closed;
  }

  /** Indexes what has changed, in time slices, and then calls `use`. The story is the open chat's, or ends with `messages`. */
  read<Result>(use: (story: IndexedStory) => Result | Promise<Result>, messages?: readonly Message[]): Promise<Result> {
    return this.#oneAtATime(async () => {
      await Promise.all([loadWorldInfoModules(), this.#followLineage()]);
      this.#closed.throwIfAborted();
      const { found: earlier, missing } = this.#earlier;
      const version = readerVersion();
      const index = this.#indexed?.version === version ? this.#indexed.index : new StoryIndex(messageReader());
      // An update that fails leaves the index half changed.
      this.#indexed = undefined;
      await index.update([...earlier, { messages: messages ?? [...chatMessages()] }], timeSlices(this.#closed));
      this.#indexed = { index, version };
      const stored = [...earlier.flatMap(({ marks }) => marks), ...readMarks(storedMemory().marks)];
      return use({ index, marks: markedPassages(index, stored), earlier, missing });
    });
  }

  /** Pins or forgets a passage in this chat and those that follow it, or undoes that. */
  async mark(passage: IndexedPassage, mark: Mark): Promise<void> {
    const marks = await this.read(({ index }) => {
      const stored = readMarks(storedMemory().marks);
      const marked = index.find(stored.map(({ ref }) => ref));
      const [current] = index.find([passageRef(passage)]);
      const others = stored.filter((_, at) => !current || marked[at] !== current);
      return mark === 'none' && passage.message.chat === undefined
        ? others
        : [...others, { ref: passageRef(passage), mark }];
    });
    this.#closed.throwIfAborted();
    await changeMemory({ marks });
  }

  async #followLineage(): Promise<void> {
    const known = storyLineage.peek();
    const chats = (known?.chatName === openChatId() && known?.earlierChats) || [];
    const lineage = JSON.stringify(chats);
    if (lineage === this.#earlier.lineage) return;
    try {
      this.#earlier = { lineage, ...(await readEarlierChats(chats)) };
    } catch (error) {
      warnOnce('earlier chats', t`Memory is without the chats that this one continues from. ${errorMessage(error)}`);
    }
  }
}
