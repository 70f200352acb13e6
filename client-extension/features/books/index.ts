import { once } from 'lodash-es';
import type { Mount } from '../../app';
import { t } from '../../host/translate';
import { holdsDrafts } from './saving/draft-store';

export const mount: Mount = (app, signal) => {
  const start = once(async () => (await import('./start-editor')).startEditor(app, signal));
  const load = async () => {
    const [editor, { booksTab }] = await Promise.all([start(), import('./books-tab')]);
    return booksTab(editor);
  };
  app.slots.tabs.add({ id: 'books', label: t`Books`, icon: 'fa-book', order: 20, needsPlugin: true, load }, signal);
  // What an earlier page could not save should not wait for the window to be opened.
  if (holdsDrafts()) start().catch(console.error);
};
