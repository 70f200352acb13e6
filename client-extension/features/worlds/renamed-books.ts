import { routes } from '../../../shared/contract/routes';
import { errorMessage } from '../../../shared/errors/error-message';
import type { BookSummary } from '../../../shared/lore/book';
import type { App } from '../../app';
import { onNativeBookRenamed } from '../../host/lore/files/book-renames';
import { notify, reportFailure } from '../../host/page/toasts';
import { t } from '../../host/translate';

/** Points a linked book at another native book. It takes that book's name, unless the user gave it one of their own. */
export function relink({ backend }: App, { uuid, name, link }: BookSummary, to: string): Promise<unknown> {
  return backend.call(routes.updateBook, { params: { uuid }, body: { link: to, name: name === link ? to : name } });
}

export function followRenamedBooks(app: App, signal: AbortSignal): void {
  const { books } = app.library;
  const follow = (from: string, to: string) => {
    for (const book of books.peek().filter(({ link }) => link === from)) {
      relink(app, book, to).catch((error) =>
        notify('warning', t`Open RoleForge to link “${to}” again. ${errorMessage(error)}`),
      );
    }
    for (const { uuid, replaces = [] } of books.peek()) {
      if (!replaces.includes(from)) continue;
      const body = { replaces: replaces.map((name) => (name === from ? to : name)) };
      reportFailure(app.backend.call(routes.updateBook, { params: { uuid }, body }));
    }
  };
  onNativeBookRenamed(() => books.peek().flatMap(({ link, replaces = [] }) => link ?? replaces), follow, signal);
}
