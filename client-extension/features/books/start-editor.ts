import type { App } from '../../app';
import { accountHandle } from '../../host/account';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { withProps } from '../../ui/slots/with-props';
import type { Editor } from './editor-context';
import { DraftStore } from './saving/draft-store';
import { Outbox } from './saving/outbox';

export async function startEditor(app: App, lifetime: AbortSignal): Promise<Editor> {
  const onHeld = (title: string) => {
    if (!app.windowLocation.peek())
      notify('warning', t`Your edit of “${title}” is not saved yet. Type /rf to settle it.`);
  };
  const outbox = new Outbox(app, new DraftStore(await accountHandle()), onHeld, lifetime);
  const editor = { app, outbox };
  const load = async () => withProps((await import('./saving/blocked-drafts')).HeldDrafts, { editor });
  app.slots.notices.add({ load }, lifetime);
  return editor;
}
