import { differenceBy, maxBy, union } from 'lodash-es';
import { useState } from 'preact/hooks';
import type { BookSummary } from '../../../shared/lore/book';
import type { App } from '../../app';
import { openChatId } from '../../host/chat/chat';
import { t } from '../../host/translate';
import { activateBookInChat } from '../../library/activate-book';
import { nativeBooksOfChat } from '../../library/campaign-from-chat';
import type { Library } from '../../library/library';
import { Button } from '../../ui/controls/button';
import { SelectField } from '../../ui/controls/fields';
import { startNewBook } from '../../ui/dialogs/new-book';
import { ErrorNotice } from '../../ui/display/notice';
import { NumberedStep, NumberedSteps } from '../../ui/display/steps';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { useTask } from '../../ui/hooks/use-task';
import { SlotViews } from '../../ui/slots/slot-views';
import { listInQuotes } from '../../ui/wording/verdict-words';

/** The open chat's books and a way to add one. For a chat with none, the steps to a reply with lore in it. */
export function BooksGuide({ app }: { app: App }) {
  const { library } = app;
  // Read once, because the last step comes after a book has become active.
  const atFirst = useLoaded(async () => {
    const [scopes] = await Promise.all([nativeBooksOfChat(), library.ready()]);
    const natives = scopes.map(({ book }) => book);
    return { natives, hasBooks: natives.length + library.activeBooks.peek().length > 0 };
  }, []).value;
  // The window's own notice tells of a library that does not load.
  if (!atFirst || library.loadError.value !== undefined) return null;
  return atFirst.hasBooks ? <ActiveBooks app={app} natives={atFirst.natives} /> : <FirstSteps app={app} />;
}

function ActiveBooks({ app, natives }: { app: App; natives: readonly string[] }) {
  const { activeBooks, books } = app.library;
  const names = union(
    natives,
    activeBooks.value.map(({ name, link }) => link ?? name),
  );
  const unused = differenceBy(books.value, activeBooks.value, 'uuid').filter(
    ({ link }) => link === null || !natives.includes(link),
  );
  const showLore = () => {
    app.windowLocation.value = undefined;
    app.sideLocation.value = { tab: 'lore' };
  };
  return (
    <section class="rf-card rf-stack">
      <h3>{t`Active books`}</h3>
      <p>{listInQuotes(names)}</p>
      <p class="rf-muted">{t`The book button on each new reply shows which entries reached the model, and why.`}</p>
      <div class="rf-row">
        <Button icon="fa-eye" onClick={showLore}>{t`Watch the lore as you type`}</Button>
        <AddBookButtons app={app} />
      </div>
      {openChatId() !== undefined && <UseBook app={app} books={unused} />}
    </section>
  );
}

function FirstSteps({ app }: { app: App }) {
  const books = app.library.books.value;
  const playing = app.library.activeBooks.value.length > 0;
  return (
    <section class="rf-card rf-stack">
      <h3>{t`Bring lore into your story`}</h3>
      <NumberedSteps>
        <NumberedStep title={t`Add a book`} done={books.length > 0}>
          {!playing && <AddBook app={app} />}
        </NumberedStep>
        <NumberedStep title={t`Use it in this chat`} done={playing}>
          {openChatId() === undefined && <p class="rf-muted">{t`Open a chat first.`}</p>}
          {openChatId() !== undefined && !playing && <UseBook app={app} books={books} />}
        </NumberedStep>
        <NumberedStep title={t`Play your story`}>
          <PlayStep app={app} playing={playing} />
        </NumberedStep>
      </NumberedSteps>
    </section>
  );
}

function AddBookButtons({ app }: { app: App }) {
  return (
    <>
      <SlotViews slot={app.slots.libraryTools} props={{}} />
      <Button icon="fa-pen-nib" onClick={() => startNewBook(app)}>{t`Write a book`}</Button>
    </>
  );
}

function AddBook({ app }: { app: App }) {
  return (
    <>
      <p class="rf-muted">{t`Import a lorebook or a character card, bring in one of your SillyTavern books, or write your own.`}</p>
      <div class="rf-row">
        <AddBookButtons app={app} />
      </div>
    </>
  );
}

function UseBook({ app: { backend, library }, books }: { app: App; books: readonly BookSummary[] }) {
  const [chosen, choose] = useState<string>();
  const task = useTask();
  const book = books.find(({ uuid }) => uuid === chosen) ?? maxBy(books, 'createdAt');
  if (!book) return null;
  return (
    <>
      <div class="rf-row">
        {books.length > 1 && (
          <SelectField
            hideLabel
            label={t`Book`}
            value={book.uuid}
            options={books.map(({ uuid, name }) => ({ value: uuid, label: name }))}
            onChange={choose}
          />
        )}
        <Button
          variant="primary"
          icon="fa-play"
          busy={task.busy}
          onClick={() => task.run(() => activateBookInChat(backend, library, book))}
        >
          {books.length > 1 ? t`Use in this chat` : t`Use “${book.name}” in this chat`}
        </Button>
      </div>
      <ErrorNotice error={task.error} />
    </>
  );
}

function PlayStep({ app, playing }: { app: App; playing: boolean }) {
  const key = useLoaded(() => sampleKey(app.library), [app.library.activeBooks.value]).value;
  const close = () => {
    app.windowLocation.value = undefined;
  };
  return (
    <>
      <p class="rf-muted">
        {key ? t`Mention “${key}” in a message.` : t`Mention one of the book’s keys in a message.`}{' '}
        {t`The book button on the reply shows which entries reached the model.`}
      </p>
      {playing && (
        <div class="rf-row">
          <Button variant="primary" icon="fa-comment" onClick={close}>{t`Back to the chat`}</Button>
        </div>
      )}
    </>
  );
}

/** A plain key of the first active book that activates an entry by itself, for the guide to suggest. */
async function sampleKey(library: Library): Promise<string | undefined> {
  const [first] = library.activeBooks.peek();
  const entries = first ? (await library.open(first.uuid)).peek().entries : [];
  return entries
    .filter((entry) => entry.enabled && !entry.constant && entry.content && entry.optional_filter.length === 0)
    .flatMap((entry) => entry.key)
    .find((key) => /^[\p{L}\p{N}][^{]*$/u.test(key));
}
