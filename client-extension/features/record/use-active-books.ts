import { useRef } from 'preact/hooks';
import type { ActiveBook } from '../../../shared/engine/scan-input';
import type { Message } from '../../../shared/lore/message';
import type { App } from '../../app';
import { keyMatching } from '../../generation/plan/key-matching';
import { isReplyUnderWay } from '../../host/chat/chat';
import { onGenerationOver, onMessagesChanged } from '../../host/chat/chat-events';
import { onWorldInfoChanged } from '../../host/lore/world-info-settings';
import { useAbortableEffect } from '../../ui/hooks/use-abortable-effect';
import { useDebouncedLoad } from '../../ui/hooks/use-debounced';

/** The books that are active for a reply, as a new array whenever they, their settings or the chat have changed. */
export function useActiveBooks({ generation, library }: App, reply: () => Message | undefined) {
  const campaignBooks = library.activeBooks.value;
  const latest = useRef<readonly ActiveBook[]>();
  const loaded = useDebouncedLoad(async () => {
    // Loading updates the indexes that a generation's scan is reading, so the last books serve until it is over.
    if (!latest.current || !isReplyUnderWay()) latest.current = await generation.activeBooks(reply());
    return latest.current;
  }, [campaignBooks, keyMatching().value]);
  const { reload } = loaded;

  useAbortableEffect(
    (signal) => {
      onMessagesChanged(reload, signal);
      onGenerationOver(reload, signal);
      onWorldInfoChanged(reload, signal);
      for (const { uuid, link } of campaignBooks) {
        if (link !== null) continue;
        // A book that does not load is missing from the list, and the next generation reports it.
        library.open(uuid).then(
          (book) => signal.aborted || signal.addEventListener('abort', book.subscribe(reload)),
          () => {},
        );
      }
    },
    [campaignBooks, library, reload],
  );
  return loaded;
}
