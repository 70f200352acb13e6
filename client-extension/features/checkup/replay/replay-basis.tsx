import { isEqual } from 'lodash-es';
import { type Candidate, refOf } from '../../../../shared/engine/indexed-book';
import { type EntryRef, sameEntry } from '../../../../shared/engine/verdict';
import type { App } from '../../../app';
import { chatMessages } from '../../../host/chat/chat';
import { onMessagesChanged } from '../../../host/chat/chat-events';
import { onWorldInfoChanged } from '../../../host/lore/world-info-settings';
import { t } from '../../../host/translate';
import { ErrorNotice, Notice } from '../../../ui/display/notice';
import { useAbortableEffect } from '../../../ui/hooks/use-abortable-effect';
import { useLoaded } from '../../../ui/hooks/use-loaded';

/** What a replay was made from. It holds the entries themselves, which are immutable, so comparing two is quick. */
export interface ReplayBasis {
  readonly chat: unknown;
  readonly lore: unknown;
  /** An entry that is left out of `lore`, because the replay was given its unsaved form. */
  readonly edited?: EntryRef;
}

export async function currentBasis({ generation }: App, edited?: EntryRef): Promise<ReplayBasis> {
  const books = await generation.activeBooks();
  const { input } = await generation.prepareScan(chatMessages(), books);
  const isKept = (candidate: Candidate) => !edited || !sameEntry(refOf(candidate), edited);
  return {
    edited,
    chat: chatMessages().map(({ name, mes }) => [name, mes]),
    lore: [
      books.map(({ book, tier }) => [
        tier,
        book.label,
        book
          .candidates()
          .filter(isKept)
          .map(({ entry }) => entry),
      ]),
      [input.settings, input.budget, input.readSource('scene'), input.readSource('world_state')],
    ],
  };
}

/** Says so while the chat or its lore differs from what a replay was made from. */
export function StaleNotice({ app, basis }: { readonly app: App; readonly basis: ReplayBasis }) {
  const { activeBooks, campaign } = app.library;
  const {
    value: now,
    error,
    reload,
  } = useLoaded(() => currentBasis(app, basis.edited), [basis, activeBooks.value, campaign.value]);
  useAbortableEffect(
    (signal) => {
      onMessagesChanged(reload, signal);
      onWorldInfoChanged(reload, signal);
    },
    [reload],
  );

  if (!now || isEqual(now, basis)) return <ErrorNotice error={error} />;
  return (
    <Notice tone="warning">
      {isEqual(now.lore, basis.lore)
        ? t`This result is out of date: the chat has changed since.`
        : t`This result is out of date: the lore or its settings have changed since.`}
    </Notice>
  );
}
