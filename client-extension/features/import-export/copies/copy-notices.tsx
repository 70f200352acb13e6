import { without } from 'lodash-es';
import { routes } from '../../../../shared/contract/routes';
import type { App } from '../../../app';
import { openChatKey } from '../../../host/chat/chat';
import { reportFailure } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { holderOf, nativeBookId } from '../../../library/book-id';
import { Button } from '../../../ui/controls/button';
import { Notice } from '../../../ui/display/notice';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { activeCopies, bothActive, type CopyAndFile } from './active-copies';

/** One notice at a time, because several would fill a phone's screen. */
export function CopyNotices({ app }: { app: App }) {
  const { library, windowLocation } = app;
  const [pair] = useLoaded(() => activeCopies(library), [library.activeBooks.value, openChatKey()]).value ?? [];
  if (pair) {
    const keepOne = async () => (await import('./keep-dialog')).openKeepDialog(app, pair);
    return (
      <Notice tone="warning" actions={<Button onClick={() => reportFailure(keepOne())}>{t`Keep one`}</Button>}>
        {bothActive(pair)}
      </Notice>
    );
  }
  // Whoever edits a replaced file would otherwise wonder why the chat ignores it.
  const replaced = library.books.value
    .flatMap((copy) => (copy.replaces ?? []).map((file) => ({ copy, file })))
    .find(({ file }) => nativeBookId(file) === holderOf(library.books.value, windowLocation.value?.book ?? ''));
  return replaced ? <ReplacedFile app={app} {...replaced} /> : null;
}

function ReplacedFile({ app, copy, file }: { app: App } & CopyAndFile) {
  const allowBoth = () =>
    app.backend.call(routes.updateBook, {
      params: { uuid: copy.uuid },
      body: { replaces: without(copy.replaces, file) },
    });
  return (
    <Notice actions={<Button onClick={() => reportFailure(allowBoth())}>{t`Use both`}</Button>}>
      {t`Chats that have the library book “${copy.name}” leave this file out, so edits here do not reach them.`}
    </Notice>
  );
}
