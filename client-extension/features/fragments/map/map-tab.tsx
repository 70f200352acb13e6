import { signal } from '@preact/signals';
import { useMemo, useState } from 'preact/hooks';
import { routes } from '../../../../shared/contract/routes';
import type { NeuralMap } from '../../../../shared/fragments/map/graph';
import { keys } from '../../../backend/queries/keys';
import type { FetchContext } from '../../../backend/queries/query';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/fields';
import { EmptyState } from '../../../ui/display/empty-state';
import { ErrorNotice } from '../../../ui/display/notice';
import { useDebouncedText } from '../../../ui/hooks/use-debounced';
import { useQuery } from '../../../ui/hooks/use-query';
import { foldText } from '../fold-text';
import type { FragmentStore } from '../fragment-store';
import { booksOf, entriesOf } from '../scope-entries';
import { connectionsOf, nodeStyle } from './connections';
import { useEnrichment } from './enrichment';
import { GraphView } from './graph-view';
import { layoutOf } from './layout';
import { ListView } from './list-view';
import { NodeDetails } from './node-details';
import './map.css';

const MAX_SEARCH_LENGTH = 200;

const asList = signal(false);

/** The map, loaded again whenever what it is made of changes. */
function useMap(store: FragmentStore, searchQuery: string) {
  const [trimmed, setTrimmed] = useState(false);
  const books = booksOf(store);
  // An untrimmed map already has every node that a search could find.
  const focus = trimmed ? searchQuery : '';
  const fetchMap = async ({ call, signal }: FetchContext) => {
    const linkedEntries = await entriesOf(
      store,
      books.filter(({ link }) => link !== null),
    );
    const body = { ...store.scope, focus, linkedEntries };
    const map = await call(routes.neuralMap, { body }, { signal });
    setTrimmed(map.omitted > 0);
    return map;
  };
  const revisions = books.map(({ uuid, revision }) => `${uuid}:${revision}`).join();
  return useQuery(store.app.backend, { key: [...keys.map(store.scope), focus, revisions], fetch: fetchMap });
}

export function MapTab({ store }: { store: FragmentStore }) {
  const [typed, setTyped] = useState('');
  const { value: map, error } = useMap(store, useDebouncedText(typed.trim()));
  if (!map) return <div class="rf-fragments-scroll">{error ? <ErrorNotice error={error} /> : t`Drawing the map…`}</div>;
  if (map.nodes.length > 0) return <MapViews {...{ store, map, error, typed, setTyped }} />;
  return (
    <EmptyState
      icon="fa-circle-nodes"
      title={t`The map is blank`}
      hint={t`Add a fragment, or give this world a lorebook. The map then grows with every turn.`}
    />
  );
}

interface MapViewsProps {
  readonly store: FragmentStore;
  readonly map: NeuralMap;
  readonly error: string | undefined;
  readonly typed: string;
  setTyped(text: string): void;
}

function MapViews({ store, map, error, typed, setTyped }: MapViewsProps) {
  const [selectedId, onSelect] = useState<string>();
  const enrichment = useEnrichment(store);
  const connections = useMemo(() => connectionsOf(map), [map]);
  const searchQuery = foldText(typed);
  const matches = useMemo(
    () => (searchQuery ? map.nodes.filter(({ label }) => foldText(label).includes(searchQuery)) : undefined),
    [map, searchQuery],
  );
  const selected = map.nodes.find(({ id }) => id === selectedId);
  const view = { map, connections, matches, selected, onSelect };
  const details = selected && (
    <NodeDetails store={store} node={selected} connections={connections.get(selected.id) ?? []} onSelect={onSelect} />
  );
  const search = (text: string) => {
    setTyped(text);
    onSelect(undefined);
  };
  const switchView = () => {
    asList.value = !asList.value;
  };
  return (
    <div class="rf-map">
      <div class="rf-map-tools">
        <div class="rf-row">
          <TextField
            hideLabel
            type="search"
            label={t`Search the map`}
            placeholder={t`Search the map`}
            maxLength={MAX_SEARCH_LENGTH}
            value={typed}
            onChange={search}
            onKeyDown={({ key }) => key === 'Enter' && onSelect(matches?.[0]?.id)}
          />
          {enrichment.button}
          <IconButton
            variant="plain"
            icon="fa-list"
            label={t`List view`}
            aria-pressed={asList.value}
            onClick={switchView}
          />
        </div>
        {enrichment.status}
        <ErrorNotice error={error} />
        <p class="rf-hint" role="status">
          {matches ? t`Found: ${matches.length}` : <Legend omitted={map.omitted} />}
        </p>
      </div>
      {asList.value ? <ListView {...view}>{details}</ListView> : <GraphView {...view} layout={layoutOf(store)} />}
      {selected && !asList.value && (
        <section class="rf-map-sheet" aria-label={selected.label}>
          <div class="rf-row">
            <h3 class="rf-grow">
              {selected.label} <span class="rf-hint">{nodeStyle(selected).caption}</span>
            </h3>
            <IconButton icon="fa-xmark" label={t`Close the details`} onClick={() => onSelect(undefined)} />
          </div>
          {details}
        </section>
      )}
    </div>
  );
}

function Legend({ omitted }: { omitted: number }) {
  return (
    <span class="rf-map-legend">
      {!asList.value && (
        <>
          <span class="rf-map-key-fragment">{t`Fragment`}</span>
          <span class="rf-map-key-entry">{t`Lore entry`}</span>
          <span class="rf-map-key-name">{t`Name`}</span>
        </>
      )}
      {omitted > 0 && t`${omitted} more: search to bring them in`}
    </span>
  );
}
