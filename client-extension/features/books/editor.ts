import { h } from 'preact';
import type { App } from '../../app';
import { accountHandle } from '../../host/account';
import { notify } from '../../host/notices';
import { t } from '../../host/translate';
import { DraftStore } from './saving/draft-store';
import { Outbox } from './saving/outbox';

/** What the Books tab keeps while its window is closed. */
export interface Editor {
  readonly app: App;
  readonly outbox: Outbox;
}

export async function startEditor(app: App, lifetime: AbortSignal): Promise<Editor> {
  const onHeld = (title: string) => {
    if (!app.place.peek()) notify('warning', t`Your edit of “${title}” is not saved yet. Type /rf to settle it.`);
  };
  const outbox = new Outbox(app, new DraftStore(await accountHandle()), onHeld, lifetime);
  const editor = { app, outbox };
  const load = async () => {
    const { HeldDrafts } = await import('./saving/held-drafts');
    return () => h(HeldDrafts, { editor });
  };
  app.slots.notices.add({ load }, lifetime);
  return editor;
}

/** Shows the list of books, a book, or one of its entries. */
export function goTo({ place }: App, book?: string, uid?: number): void {
  place.value = { tab: 'books', book, uid };
}
