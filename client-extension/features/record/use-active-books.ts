import { useEffect } from 'preact/hooks';
import type { Message } from '../../../shared/lore/message';
import type { App } from '../../app';
import { isReplyUnderWay } from '../../host/chat/chat';
import { onGenerationOver, onMessagesChanged } from '../../host/chat/chat-events';
import { onWorldInfoChanged } from '../../host/lore/world-info-settings';
import { useDebouncedLoad } from '../../ui/hooks/use-debounced';

/** The books that are active for a reply, as a new array whenever they, their settings or the chat have changed. */
export function useActiveBooks({ generation, library }: App, reply: () => Message | undefined) {
  const campaignBooks = library.activeBooks.value;
  const loaded = useDebouncedLoad(() => generation.activeBooks(reply()), [campaignBooks]);
  const { reload } = loaded;

  useEffect(() => {
    const shown = new AbortController();
    // Loading the books costs SillyTavern a copy of each, which a generation should not have to wait for.
    const reloadWhenIdle = () => isReplyUnderWay() || reload();
    onMessagesChanged(reloadWhenIdle, shown.signal);
    onGenerationOver(reload, shown.signal);
    onWorldInfoChanged(reload, shown.signal);
    for (const { uuid, link } of campaignBooks) {
      if (link !== null) continue;
      // A book that does not load is missing from the list, and the next generation reports it.
      library.open(uuid).then(
        (book) => shown.signal.aborted || shown.signal.addEventListener('abort', book.subscribe(reload)),
        () => {},
      );
    }
    return () => shown.abort();
  }, [campaignBooks, library, reload]);
  return loaded;
}
