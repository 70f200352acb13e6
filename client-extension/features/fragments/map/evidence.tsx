import { useState } from 'preact/hooks';
import { routes } from '../../../../shared/contract/routes';
import { MAX_MAP_PASSAGES } from '../../../../shared/contract/subjects/map-routes';
import { sentencesWithNames } from '../../../../shared/fragments/map/excerpt';
import { type MapNode, spellingsOf } from '../../../../shared/fragments/map/graph';
import { keys } from '../../../backend/queries/keys';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { ErrorNotice } from '../../../ui/display/notice';
import { useQuery } from '../../../ui/hooks/use-query';
import type { FragmentStore } from '../fragment-store';
import { CERTAINTY_TONES } from '../labels';
import { Citation } from '../reader/citation';

const MORE_PASSAGES = 5;

interface EvidenceProps {
  readonly store: FragmentStore;
  readonly names: readonly MapNode[];
  readonly chunkIds: readonly number[];
  /** How many passages to show at first. */
  readonly first: number;
}

/** The sentences in which these names stand, each with a button that opens its passage. */
export function Evidence({ store, names, chunkIds: all, first }: EvidenceProps) {
  const [count, setCount] = useState(first);
  const chunkIds = all.slice(0, Math.min(count, MAX_MAP_PASSAGES));
  const { value, error } = useQuery(store.app.backend, {
    key: [...keys.map(store.scope), 'passages', chunkIds],
    fetch: ({ call, signal }) => call(routes.mapPassages, { body: { ...store.scope, chunkIds } }, { signal }),
  });
  const left = all.length - chunkIds.length;
  return (
    <>
      <ErrorNotice error={error} />
      {value?.passages.map((passage) => (
        <div key={passage.chunkId} class={`rf-quoted rf-tone-${CERTAINTY_TONES[passage.certainty]}`}>
          <p class="rf-map-excerpt" dir="auto">
            {sentencesWithNames(passage.text, names.map(spellingsOf)).map(({ text, isName }, at) =>
              isName ? <mark key={at}>{text}</mark> : text,
            )}
          </p>
          <Citation store={store} passage={passage} />
        </div>
      ))}
      {left > 0 && count < MAX_MAP_PASSAGES && (
        <Button variant="quiet" icon="fa-chevron-down" onClick={() => setCount(count + MORE_PASSAGES)}>
          {t`More passages (${left} left)`}
        </Button>
      )}
    </>
  );
}
