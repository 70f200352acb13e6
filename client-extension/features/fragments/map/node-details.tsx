import type { MapNode } from '../../../../shared/fragments/map/graph';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import { DecipherButton } from '../decipher/decipher-button';
import { LatestDiscovery } from '../decipher/discovery';
import type { FragmentStore } from '../fragment-store';
import { conversationOf } from '../lorekeeper/conversation';
import { panelTab } from '../panel/panel-state';
import { openReader } from '../reader/reader';
import { type Connection, connectionLabel } from './connections';

interface NodeProps {
  readonly store: FragmentStore;
  readonly node: MapNode;
}

/** A node's action buttons and its links. */
export function NodeDetails(props: NodeProps & { connections: readonly Connection[]; onSelect(id: string): void }) {
  const { store, node, connections, onSelect } = props;
  const fragment = node.kind === 'fragment' ? store.fragment(node.fragmentId) : undefined;
  const sealed = fragment?.certainty === 'sealed';
  return (
    <div class="rf-map-details">
      <div class="rf-row">
        <NodeActions store={store} node={node} />
      </div>
      {fragment && <LatestDiscovery store={store} fragment={fragment} />}
      {connections.length === 0 && (
        <p class="rf-hint">{sealed ? t`Decipher it to see where it leads.` : t`Nothing leads here yet.`}</p>
      )}
      <ul class="rf-map-rows">
        {connections.map((connection, index) => {
          const { link, other } = connection;
          const source = [node, other].find((end) => end.kind === 'fragment');
          return (
            <li key={index} class="rf-map-connection">
              <button type="button" class="rf-row-button" onClick={() => onSelect(other.id)}>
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
    </div>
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
      </>
    );
  }
  const ask = () => {
    panelTab.value = 'chat';
    conversationOf(store).submit(t`What is known of ${node.label}?`);
  };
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
