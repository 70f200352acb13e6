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
import { citationName } from './wording';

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
    const text = `[Deciphered from ${citationLabel(passage)}.${GUIDANCE[passage.certainty] ?? ''}]\n${passage.text}`;
    const tokens = estimateTokens(text);
    if (tokens > room) return [];
    room -= tokens;
    return { kind: 'fragment', label: citationName(passage), text, position };
  });
}

/** What was found holds only while that archive is played and nothing of it has been sealed again. */
interface Search {
  readonly archive: Archive;
  readonly sealings: number;
  readonly found: readonly Found[];
}

async function search(archive: Archive, query: string, signal: AbortSignal): Promise<Search | undefined> {
  await archive.loaded();
  if (archive.openText.peek() === '' || query === '') return undefined;
  return { archive, sealings: archive.sealings.peek(), found: await searchArchive(archive, query, 'story', signal) };
}

/** Brings revealed chunks that bear on the last messages into the prompt. */
export function fragmentContributor({ played }: Pick<Archives, 'played'>): Contributor {
  // A dry run may make no request, so it shows the last turn's passages for as long as they are open.
  let last: Search | undefined;

  return {
    name: t`Fragments`,
    async passages({ messages, dryRun }, signal) {
      const archive = played.peek();
      if (!archive || !inStory().peek()) return [];
      if (!dryRun) last = await search(archive, lastWords(messages), signal);
      const current = last?.archive === played.peek() && last?.sealings === archive.sealings.peek() ? last.found : [];
      return passagesWithin(current, storyBudget().peek(), storyPosition().peek());
    },
  };
}
