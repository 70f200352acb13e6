import type { App } from '../../app';
import { accountHandle } from '../../host/account';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { withProps } from '../../ui/slots/with-props';
import type { EditorContext } from './editor-context';
import { DraftStore } from './saving/draft-store';
import { Outbox } from './saving/outbox';

export async function startEditor(app: App, lifetime: AbortSignal): Promise<EditorContext> {
  const onBlocked = (title: string) => {
    if (app.windowLocation.peek()) return;
    notify('warning', t`Your edit of “${title}” is not saved yet. Open RoleForge to settle it.`, () => {
      app.windowLocation.value ??= { tab: 'books' };
    });
  };
  const outbox = new Outbox(app, new DraftStore(await accountHandle()), onBlocked, lifetime);
  const context = { app, outbox };
  const load = async () => withProps((await import('./saving/blocked-drafts')).BlockedDrafts, { context });
  app.slots.notices.add({ load }, lifetime);
  return context;
}
