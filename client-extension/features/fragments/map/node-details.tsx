import type { MapNode } from '../../../../shared/fragments/map/graph';
import { t } from '../../../host/translate';
import { Button, IconButton } from '../../../ui/controls/button';
import type { Archive } from '../archive';
import { conversationOf } from '../conversation';
import { DecipherButton } from '../decipher-button';
import { LatestDiscovery } from '../discovery';
import { panelTab } from '../panel-place';
import { openReader } from '../reader';
import { type Connection, connectionWords } from './connections';

interface NodeProps {
  readonly archive: Archive;
  readonly node: MapNode;
}

/** What can be done with a node, and what it is linked to. */
export function NodeDetails(props: NodeProps & { connections: readonly Connection[]; onSelect(id: string): void }) {
  const { archive, node, connections, onSelect } = props;
  const fragment = node.kind === 'fragment' ? archive.fragment(node.fragmentId) : undefined;
  const sealed = fragment?.certainty === 'sealed';
  return (
    <div class="rf-map-details">
      <div class="rf-row">
        <NodeActions archive={archive} node={node} />
      </div>
      {fragment && <LatestDiscovery archive={archive} fragment={fragment} />}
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
                <span class="rf-hint">{connectionWords(connection)}</span> {other.label}
              </button>
              {source && link.chunkIndex !== undefined && (
                <IconButton
                  icon="fa-book-open"
                  label={t`Read where ${source.label} mentions ${(source === node ? other : node).label}`}
                  onClick={() => openReader(archive, source.fragmentId, link.chunkIndex)}
                />
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function NodeActions({ archive, node }: NodeProps) {
  if (node.kind === 'fragment') {
    const fragment = archive.fragment(node.fragmentId);
    if (!fragment) return null;
    const read = () => openReader(archive, fragment.id, archive.finds.peek().get(fragment.id)?.revealed[0]?.index);
    return (
      <>
        <DecipherButton archive={archive} fragment={fragment} />
        {fragment.revealedChunks > 0 && <Button icon="fa-book-open" onClick={read}>{t`Read`}</Button>}
      </>
    );
  }
  const ask = () => {
    panelTab.value = 'chat';
    conversationOf(archive).submit(t`What is known of ${node.label}?`);
  };
  const edit = () => {
    if (node.kind === 'entry') archive.app.windowLocation.value = { tab: 'books', book: node.bookUuid, uid: node.uid };
  };
  return (
    <>
      <Button icon="fa-hat-wizard" onClick={ask}>{t`Ask the Lorekeeper`}</Button>
      {node.kind === 'entry' && <Button icon="fa-book" onClick={edit}>{t`Open the entry`}</Button>}
    </>
  );
}
