import { once } from 'lodash-es';
import type { SteerMode } from '../../../shared/engine/scan-input';
import type { Mount } from '../../app';
import { chatSteering } from '../../generation/plan/chat-steering';
import { onChatOpened } from '../../host/chat/chat-events';
import { onNativeBookRenamed } from '../../host/lore/files/book-renames';
import { onNativeBookSaved } from '../../host/lore/native-books';
import { addCommand, type Command } from '../../host/page/commands';
import { reportFailure } from '../../host/page/toasts';
import { t } from '../../host/translate';

export const mount: Mount = (app, signal) => {
  const steers = (mode: SteerMode): Omit<Command, 'name' | 'help'> => ({
    returns: t`its uid`,
    named: {
      book: { description: t`The book’s name or uuid`, required: true },
      uid: { description: t`The entry’s uid` },
      off: { description: t`true ends it`, suggest: () => ['true', 'false'] },
    },
    argument: { description: t`The entry’s uid` },
    run: async (text, named) => (await import('./steer-command')).steerByCommand(app, mode, { uid: text, ...named }),
  });
  addCommand({ name: 'rf-pin', help: t`Keeps an entry in every prompt of this chat.`, ...steers('pinned') }, signal);
  addCommand(
    { name: 'rf-mute', help: t`Keeps an entry out of every prompt of this chat.`, ...steers('muted') },
    signal,
  );

  const followSelection = once(() =>
    reportFailure(import('./selection/selection-bar').then((bar) => bar.followSelection(app, signal))),
  );
  document.addEventListener('selectionchange', () => getSelection()?.isCollapsed || followSelection(), { signal });
  const load = async () => (await import('./selection/selection-setting')).SelectionSetting;
  const section = { title: t`Selected text in the chat`, foldedNote: t`Making a key or an entry from it` };
  app.slots.settings.add({ ...section, order: 80, needsLibrary: false, load }, signal);

  const steeredBooks = () => chatSteering().map(({ book }) => book);
  const followers = () => import('./follow-native-books');
  onNativeBookRenamed(
    steeredBooks,
    (from, to) => reportFailure(followers().then(({ followRename }) => followRename(from, to))),
    signal,
  );
  onNativeBookSaved((name) => {
    if (steeredBooks().includes(name)) reportFailure(followers().then(({ followEdit }) => followEdit(name)));
  }, signal);
  const followBooks = async () => {
    if (steeredBooks().length === 0) return;
    await app.library.ready();
    await (await import('./follow-replaced-books')).followReplacedBooks(app.library);
    await (await followers()).followMissedChanges();
  };
  // A book that does not load is reported by the next generation.
  const followQuietly = () => void followBooks().catch(console.warn);
  onChatOpened(followQuietly, signal);
  signal.addEventListener('abort', app.library.activeBooks.subscribe(followQuietly));
};
