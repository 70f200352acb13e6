import { estimateTokens } from '../../../shared/engine/budget/token-bounds';
import type { Passage as Found } from '../../../shared/fragments/fragment';
import { citationLabel } from '../../../shared/fragments/lorekeeper';
import type { Certainty } from '../../../shared/fragments/progress';
import type { Message } from '../../../shared/lore/message';
import type { Contributor, Passage } from '../../generation/generation-api';
import { t } from '../../host/translate';
import type { Archive } from './archive';
import type { Archives } from './archives';
import { searchArchive } from './search';
import { inStory, storyBudget, storyPosition } from './settings';

const MESSAGES_READ = 2;
const CHARACTERS_READ = 4000;

const GUIDANCE: Partial<Record<Certainty, string>> = {
  speculative: ' Little of it is understood: treat it as rumour.',
  partial: ' It is understood only in part: leave room for gaps.',
};

function lastWords(messages: readonly Message[]): string {
  const spoken = messages.filter(({ is_system }) => !is_system).slice(-MESSAGES_READ);
  return spoken
    .map(({ mes }) => mes)
    .join('\n')
    .slice(-CHARACTERS_READ)
    .trim();
}

/** The best passages that fit. One that does not is skipped, and shorter ones still enter. */
export function passagesWithin(found: readonly Found[], budget: number, position: string): Passage[] {
  let room = budget;
  return found.flatMap((passage) => {
    const label = citationLabel(passage);
    const text = `[Deciphered from ${label}.${GUIDANCE[passage.certainty] ?? ''}]\n${passage.text}`;
    const tokens = estimateTokens(text);
    if (tokens > room) return [];
    room -= tokens;
    return { kind: 'fragment', label, text, position };
  });
}

/** Brings revealed chunks that bear on the last messages into the prompt. */
export function storyContributor({ played }: Pick<Archives, 'played'>): Contributor {
  // A dry run may make no request, so it shows the last turn's passages for as long as they are open.
  let last: { archive: Archive; sealings: number; found: readonly Found[] } | undefined;

  return {
    name: t`Fragments`,
    async passages({ messages, dryRun }, signal) {
      const archive = played.peek();
      if (!archive || !inStory().peek()) return [];
      const fit = (found: readonly Found[]) => passagesWithin(found, storyBudget().peek(), storyPosition().peek());
      if (dryRun) return last?.archive === archive && last.sealings === archive.sealings.peek() ? fit(last.found) : [];

      await archive.loaded();
      const query = lastWords(messages);
      if (archive.openText.peek() === '' || query === '') return [];
      last = {
        archive,
        sealings: archive.sealings.peek(),
        found: await searchArchive(archive, query, 'story', signal),
      };
      return fit(last.found);
    },
  };
}
