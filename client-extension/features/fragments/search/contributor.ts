import { estimateTokens } from '../../../../shared/engine/budget/token-bounds';
import type { Passage as Found } from '../../../../shared/fragments/fragment';
import { citationLabel } from '../../../../shared/fragments/lorekeeper';
import type { Certainty } from '../../../../shared/fragments/progress';
import type { Message } from '../../../../shared/lore/message';
import type { Contributor, PromptAddition } from '../../../generation/generation-api';
import { t } from '../../../host/translate';
import type { FragmentStore } from '../fragment-store';
import type { FragmentStores } from '../fragment-stores';
import { citationName } from '../labels';
import { inStory, storyBudget, storyPosition } from '../settings';
import { searchPassages } from './search';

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
export function passagesWithin(found: readonly Found[], budget: number, position: string): PromptAddition[] {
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
  readonly store: FragmentStore;
  readonly sealings: number;
  readonly found: readonly Found[];
}

async function search(store: FragmentStore, query: string, signal: AbortSignal): Promise<Search | undefined> {
  await store.loaded();
  if (store.revealedKey.peek() === '' || query === '') return undefined;
  return { store, sealings: store.resealCount.peek(), found: await searchPassages(store, query, 'story', signal) };
}

/** Brings revealed chunks that bear on the last messages into the prompt. */
export function fragmentContributor({ forCampaign }: Pick<FragmentStores, 'forCampaign'>): Contributor {
  // A dry run may make no request, so it shows the last turn's passages for as long as they are open.
  let last: Search | undefined;

  return {
    name: t`Fragments`,
    async additions({ messages, dryRun }, signal) {
      const store = forCampaign.peek();
      if (!store || !inStory().peek()) return [];
      if (!dryRun) last = await search(store, lastWords(messages), signal);
      const current =
        last?.store === forCampaign.peek() && last?.sealings === store.resealCount.peek() ? last.found : [];
      return passagesWithin(current, storyBudget().peek(), storyPosition().peek());
    },
  };
}
