import { intersection, sortBy } from 'lodash-es';
import { useState } from 'preact/hooks';
import { translatedList } from '../../../../shared/errors/message';
import type { MapNode, NameNode, NeuralMap } from '../../../../shared/fragments/map/graph';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { SelectField } from '../../../ui/controls/fields';
import { Paged } from '../../../ui/controls/paged';
import { DecipherButton } from '../decipher/decipher-button';
import { LatestDiscovery } from '../decipher/discovery';
import type { FragmentStore } from '../fragment-store';
import { passagesLabel } from '../labels';
import { DraftLorebookButton } from '../lorebook/draft-button';
import { openReader } from '../reader/reader';
import { askLorekeeper } from './ask-lorekeeper';
import { type Connections, connectionLabel } from './connections';
import { byImportance, tiedTo } from './drawing';
import { Evidence } from './evidence';
import type { Selection } from './use-selection';

interface NodeProps {
  readonly store: FragmentStore;
  readonly node: MapNode;
}

interface DetailsProps extends NodeProps {
  readonly map: NeuralMap;
  readonly connections: Connections;
  readonly selection: Selection;
}

/** A node's action buttons, what the text says of it, and its links. */
export function NodeDetails(props: DetailsProps) {
  const { store, node, connections, selection } = props;
  const fragment = node.kind === 'fragment' ? store.fragment(node.fragmentId) : undefined;
  const sealed = fragment?.certainty === 'sealed';
  const { isPicking, setPicking } = selection;
  return (
    <div class="rf-map-details">
      <div class="rf-row">
        {node.kind !== 'fragment' && (
          <Button
            icon="fa-route"
            aria-pressed={isPicking}
            onClick={() => setPicking(!isPicking)}
          >{t`Connect to…`}</Button>
        )}
        {!isPicking && <NodeActions store={store} node={node} />}
      </div>
      {fragment && <LatestDiscovery store={store} fragment={fragment} />}
      {connections.get(node.id)?.length === 0 && (
        <p class="rf-hint">{sealed ? t`Decipher it to see where it leads.` : t`Nothing leads here yet.`}</p>
      )}
      {isPicking && <SecondName {...props} />}
      {!isPicking && node.kind === 'name' && <NameInText {...props} node={node} />}
      {!isPicking && <Links {...props} />}
    </div>
  );
}

/** Choosing in the list takes a button, because a closed list changes with every arrow key. */
function SecondName({ node, map, selection }: DetailsProps) {
  const [chosen, setChosen] = useState<string>();
  const others = map.nodes.filter((other) => other !== node && other.kind !== 'fragment');
  const options = sortBy(others, ({ label }) => label.toLowerCase()).map(({ id, label, kind }) => ({
    value: id,
    label: kind === 'entry' ? t`${label} (entry)` : label,
  }));
  return (
    <div class="rf-map-second">
      <SelectField
        label={t`Tap a second name, or choose it here`}
        options={[{ value: undefined, label: '' }, ...options]}
        value={chosen}
        onChange={setChosen}
      />
      <Button variant="primary" disabled={!chosen} onClick={() => selection.connect(chosen)}>{t`Show`}</Button>
    </div>
  );
}

function NameInText({ store, node, map, selection }: DetailsProps & { node: NameNode }) {
  const companions = tiedTo(node, map).filter((other) => other.kind === 'name');
  const sharedWith = ({ chunkIds }: NameNode) => passagesLabel(intersection(node.chunkIds, chunkIds).length);
  return (
    <>
      {node.forms.length > 0 && <p class="rf-hint">{t`Also written: ${translatedList(node.forms)}`}</p>}
      {node.chunkIds.length > 0 && (
        <Evidence key={node.id} store={store} names={[node]} chunkIds={node.chunkIds} first={1} />
      )}
      {companions.length > 0 && <h4>{t`Appears with`}</h4>}
      <Paged key={node.id} items={companions} first={6}>
        {(shown) => (
          <ul class="rf-map-rows">
            {shown.map((other) => (
              <li key={other.id}>
                <button type="button" class="rf-row-button" onClick={() => selection.connect(other.id)}>
                  <span class="rf-grow">{other.label}</span> <span class="rf-hint">{sharedWith(other)}</span>
                </button>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}

function Links({ store, node, connections, selection }: DetailsProps) {
  const own = connections.get(node.id) ?? [];
  const ranked = byImportance(
    own.map(({ other }) => other),
    connections,
  );
  return (
    <ul class="rf-map-rows">
      {sortBy(own, ({ other }) => ranked.indexOf(other)).map((connection, index) => {
        const { link, other } = connection;
        const source = [node, other].find((end) => end.kind === 'fragment');
        return (
          <li key={index} class="rf-map-connection">
            <button type="button" class="rf-row-button" onClick={() => selection.select(other.id)}>
              <span class="rf-hint">{connectionLabel(connection)}</span> {other.label}
            </button>
            {source && link.chunkIndex !== undefined && (
              <IconButton
                icon="fa-book-open"
                label={t`Read where ${source.label} mentions ${(source === node ? other : node).label}`}
                onClick={() => openReader(store, source.fragmentId, link.chunkIndex)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}

function NodeActions({ store, node }: NodeProps) {
  if (node.kind === 'fragment') {
    const fragment = store.fragment(node.fragmentId);
    if (!fragment) return null;
    const read = () => openReader(store, fragment.id, store.discoveries.peek().get(fragment.id)?.revealed[0]?.index);
    return (
      <>
        <DecipherButton store={store} fragment={fragment} />
        {fragment.revealedChunks > 0 && <Button icon="fa-book-open" onClick={read}>{t`Read`}</Button>}
        {fragment.revealedChunks > 0 && <DraftLorebookButton store={store} fragment={fragment} />}
      </>
    );
  }
  const ask = () => askLorekeeper(store, t`What is known of ${node.label}?`);
  const edit = () => {
    if (node.kind === 'entry') store.app.windowLocation.value = { tab: 'books', book: node.bookUuid, uid: node.uid };
  };
  return (
    <>
      <Button icon="fa-hat-wizard" onClick={ask}>{t`Ask the Lorekeeper`}</Button>
      {node.kind === 'entry' && <Button icon="fa-book" onClick={edit}>{t`Open the entry`}</Button>}
    </>
  );
}
