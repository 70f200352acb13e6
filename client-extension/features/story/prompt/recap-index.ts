import { sortBy, uniqBy } from 'lodash-es';
import pLimit from 'p-limit';
import { timeSlices } from '../../../../shared/engine/time-slices';
import type { Message } from '../../../../shared/lore/message';
import { indexTerms } from '../../../../shared/memory/terms';
import { TextIndex } from '../../../../shared/memory/text-index';
import { presentTopic, SUBJECT_EVIDENCE, weightedTerms } from '../../../../shared/memory/topic';
import type { StoryPart } from '../../../../shared/story/chapters/outline';
import { quoteRecap } from '../../../../shared/story/scenes/running-recap';

const WORDS_NAMED = 3;

export interface RecapSearch {
  readonly scores: Map<StoryPart, number>;
  /** The words of the topic that count most for a part, as they were written. */
  wordsFor(part: StoryPart): string[];
}

/** A story's recaps in the index that memory uses. Each text is indexed once, and stays while it is in the story. */
export class RecapIndex {
  readonly #index = new TextIndex();
  readonly #idByText = new Map<string, number>();
  readonly #oneAtATime = pLimit(1);

  search(parts: readonly StoryPart[], messages: readonly Message[]): Promise<RecapSearch> {
    return this.#oneAtATime(async () => {
      await this.#update(new Set(parts.map(quoteRecap)));
      const { words, context } = presentTopic(messages);
      // Among a few dozen recaps even "remember" is rare, so words count by their evidence, which is low for such a one.
      const byId = this.#index.scores(weightedTerms([...context, ...words], 'evidence'));
      const scores = new Map(parts.map((part) => [part, byId[this.#idByText.get(quoteRecap(part)) ?? -1] ?? 0]));
      const wordsFor = (part: StoryPart) => {
        const inRecap = new Set(indexTerms(quoteRecap(part)));
        const shared = uniqBy([...words, ...context], 'term').filter(({ term }) => inRecap.has(term));
        const ranked = sortBy(shared, ({ term, evidence }) => -evidence * this.#index.rarity(term));
        const subjects = ranked.filter(({ evidence }, at) => at === 0 || evidence >= SUBJECT_EVIDENCE);
        return subjects.slice(0, WORDS_NAMED).map(({ written }) => written);
      };
      return { scores, wordsFor };
    });
  }

  async #update(texts: ReadonlySet<string>): Promise<void> {
    const pause = timeSlices();
    for (const [text, id] of this.#idByText) {
      if (texts.has(text)) continue;
      this.#index.remove(id, text);
      this.#idByText.delete(text);
      await pause();
    }
    for (const text of texts) {
      if (this.#idByText.has(text)) continue;
      this.#idByText.set(text, this.#index.add(text));
      await pause();
    }
  }
}
