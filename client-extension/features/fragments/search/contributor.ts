import { estimateTokens } from '../../../../shared/engine/budget/token-bounds';
import type { Passage } from '../../../../shared/fragments/fragment';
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

function recentText(messages: readonly Message[]): string {
  const visible = messages.filter(({ is_system }) => !is_system).slice(-MESSAGES_READ);
  return visible
    .map(({ mes }) => mes)
    .join('\n')
    .slice(-CHARACTERS_READ)
    .trim();
}

/** The best passages that fit the token budget. One that is too long is skipped, and shorter ones may still enter. */
export function passagesWithin(found: readonly Passage[], budget: number, position: string): PromptAddition[] {
  let tokensLeft = budget;
  return found.flatMap((passage) => {
    const text = `[Deciphered from ${citationLabel(passage)}.${GUIDANCE[passage.certainty] ?? ''}]\n${passage.text}`;
    const tokens = estimateTokens(text);
    if (tokens > tokensLeft) return [];
    tokensLeft -= tokens;
    return { kind: 'fragment', label: citationName(passage), text, position };
  });
}

/** A search's results. They are valid only while `store` is the open campaign's and nothing in it has been resealed. */
interface Search {
  readonly store: FragmentStore;
  readonly resealCount: number;
  readonly found: readonly Passage[];
}

async function search(store: FragmentStore, query: string, signal: AbortSignal): Promise<Search | undefined> {
  await store.loaded();
  if (store.revealedKey.peek() === '' || query === '') return undefined;
  return { store, resealCount: store.resealCount.peek(), found: await searchPassages(store, query, 'story', signal) };
}

/** Adds the revealed passages that are relevant to the last messages to the prompt. */
export function fragmentContributor({ forCampaign }: Pick<FragmentStores, 'forCampaign'>): Contributor {
  let last: Search | undefined;

  /** The passages of the last search that finished, while they are still revealed. */
  function lastPassages(): PromptAddition[] {
    const store = forCampaign.peek();
    if (!store || !inStory().peek() || last?.store !== store || last.resealCount !== store.resealCount.peek())
      return [];
    return passagesWithin(last.found, storyBudget().peek(), storyPosition().peek());
  }

  return {
    name: t`Fragments`,
    async additions({ messages, dryRun }, signal) {
      const store = forCampaign.peek();
      // A dry run must make no request, so it repeats the last generation's passages.
      if (store && inStory().peek() && !dryRun) last = await search(store, recentText(messages), signal);
      return lastPassages();
    },
    additionsIfLate: lastPassages,
  };
}
