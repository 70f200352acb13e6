import { routes } from '../../../../shared/contract/routes';
import { translatedList } from '../../../../shared/errors/message';
import type { StoryReason } from '../../../../shared/fragments/search/story-turn';
import { t } from '../../../host/translate';
import type { AdditionProps } from '../../../slots';
import { Button } from '../../../ui/controls/button';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import type { FragmentProps } from '../fragment-store';
import type { FragmentStores } from '../fragment-stores';
import { openReader } from '../reader/reader';
import type { PassageDetail } from './contributor';

function reasonLine({ from, words }: StoryReason): string {
  const shared = translatedList(words.map((word) => `“${word}”`));
  if (from === 'meaning') return t`It is close in meaning to the last message.`;
  return from === 'player' ? t`Your message has ${shared}.` : t`The reply before names ${shared}.`;
}

/** Under a passage in the lore dialog: which one it is, why it entered, and a button that opens it. */
export function PassageRow({ addition, stores }: AdditionProps & { readonly stores: FragmentStores }) {
  // Older records have no detail.
  const detail = addition.detail as PassageDetail | undefined;
  if (!detail) return null;
  const { worldId, fragmentId, reason, isExcerpt } = detail;
  const store = stores.forCampaign.value;
  const fragment = store?.scope.worldId === worldId ? store.fragment(fragmentId) : undefined;
  return (
    <div class="rf-row">
      <p class="rf-grow">
        {reason && reasonLine(reason)} {isExcerpt && t`Cut to fit the budget.`}
      </p>
      {store && fragment ? (
        <ReadButton store={store} fragment={fragment} detail={detail} />
      ) : (
        <NotOpen index={detail.index} />
      )}
    </div>
  );
}

function NotOpen({ index }: { index: number }) {
  return <p class="rf-hint">{t`Passage ${index + 1} is not open in this chat any more.`}</p>;
}

/** The author may have moved or dropped the passage since the reply. */
function ReadButton({ store, fragment, detail }: FragmentProps & { detail: PassageDetail }) {
  const { value: moved, error } = useLoaded(
    async (signal) => {
      if (fragment.revision === 0) return undefined;
      return store.app.backend.call(routes.findPassage, { params: { id: detail.chunkId } }, { signal });
    },
    [fragment.revision, detail.chunkId],
  );
  if (error) return <p class="rf-hint">{error}</p>;
  const index = fragment.revision === 0 ? detail.index : moved?.index;
  if (index === undefined) return null;
  if (index >= fragment.revealedChunks) return <NotOpen index={index} />;
  return (
    <Button
      icon="fa-book-open"
      onClick={() => openReader(store, fragment.id, index)}
    >{t`Read passage ${index + 1}`}</Button>
  );
}
