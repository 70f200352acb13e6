import { useState } from 'preact/hooks';
import type { App } from '../../app';
import { chatOwner, openChatKey } from '../../host/chat/chat';
import { onChatOpened } from '../../host/chat/chat-events';
import { t } from '../../host/translate';
import { useAbortableEffect } from '../../ui/hooks/use-abortable-effect';
import { BooksGuide } from './books-guide';
import { BestOffers, OtherOffers } from './offers';
import { RecentChats } from './recent-chats';
import { useOffers } from './use-offers';
import './start.css';

/** The first screen: what would help the open chat, and the way from a book to a reply with its lore. */
export function StartTab({ app }: { readonly app: App }) {
  // Counted, since SillyTavern may load the same chat again, and empties it while it does.
  const [chatsOpened, setChatsOpened] = useState(0);
  const chat = openChatKey();
  useAbortableEffect((signal) => onChatOpened(() => setChatsOpened((count) => count + 1), signal), []);
  const books = app.library.activeBooks.value.map(({ uuid }) => uuid);
  const { offers, isMeasuring } = useOffers(app, [chatsOpened, books.join()]);
  return (
    <div class="rf-page rf-start">
      <section class="rf-stack">
        <div>
          <h3>
            {chat
              ? t`What would help your chat with ${chatOwner()?.name ?? ''}`
              : t`Open a chat to see what would help it`}
          </h3>
          <p class="rf-hint">{t`Looking changes nothing and calls no model. What you switch on here, you can switch back here.`}</p>
        </div>
        {!chat && <RecentChats />}
        <BestOffers app={app} offers={offers} isMeasuring={isMeasuring} />
      </section>
      <BooksGuide key={chat} app={app} />
      <OtherOffers app={app} offers={offers} />
    </div>
  );
}
