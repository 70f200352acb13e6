import type { Assignment } from '../../../shared/contract/subjects/world-routes';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { Button, IconButton } from '../../ui/controls/button';
import { Icon } from '../../ui/display/icon';
import { ErrorNotice } from '../../ui/display/notice';
import { useTask } from '../../ui/hooks/use-task';
import { BookLabel } from './book-label';
import { pickBooks } from './book-picker';

interface AssignedBooksProps {
  readonly app: App;
  readonly title: string;
  /** The world or campaign. */
  readonly owner: { readonly name: string; readonly lorebooks: readonly string[] };
  /** Books that a campaign already gets from its world. The picker does not offer them. */
  readonly inherited?: readonly string[];
  readonly whenEmpty: string;
  assign(change: Assignment): Promise<unknown>;
}

export function AssignedBooks({ app, title, owner, inherited = [], whenEmpty, assign }: AssignedBooksProps) {
  const task = useTask();
  const books = owner.lorebooks.flatMap((uuid) => app.library.books.value.find((book) => book.uuid === uuid) ?? []);
  const change = (assignment: Assignment) => task.run(() => assign(assignment));

  const add = async () => {
    const picked = await pickBooks(app, t`Add books to ${owner.name}`, [...owner.lorebooks, ...inherited]);
    if (picked) await change({ add: picked });
  };
  const move = (uuid: string, to: number) => {
    if (to < 0 || to >= books.length) return;
    void change({ order: owner.lorebooks.filter((other) => other !== uuid).toSpliced(to, 0, uuid) });
  };
  const open = (uuid: string) => {
    app.windowLocation.value = { tab: 'books', book: uuid };
  };

  return (
    <div>
      <div class="rf-one-line">
        <h5 class="rf-grow rf-overline">{title}</h5>
        <Button variant="quiet" icon="fa-plus" aria-label={t`Add books to ${owner.name}`} onClick={add}>
          {t`Add books`}
        </Button>
      </div>
      {books.length === 0 && <p class="rf-hint">{whenEmpty}</p>}
      <ol class="rf-assigned">
        {books.map((book, index) => (
          <li key={book.uuid} class="rf-one-line">
            <button type="button" class="rf-row-button" onClick={() => open(book.uuid)}>
              <Icon name={book.link === null ? 'fa-book' : 'fa-link'} />
              <BookLabel book={book} />
            </button>
            {/* Not `disabled`, which would drop the keyboard's focus as a book reaches the end. */}
            {books.length > 1 && (
              <>
                <IconButton
                  icon="fa-arrow-up"
                  label={t`Move ${book.name} up`}
                  aria-disabled={index === 0}
                  repeatable
                  onClick={() => move(book.uuid, index - 1)}
                />
                <IconButton
                  icon="fa-arrow-down"
                  label={t`Move ${book.name} down`}
                  aria-disabled={index === books.length - 1}
                  repeatable
                  onClick={() => move(book.uuid, index + 1)}
                />
              </>
            )}
            <IconButton
              icon="fa-xmark"
              label={t`Take ${book.name} out of ${owner.name}`}
              onClick={() => change({ remove: [book.uuid] })}
            />
          </li>
        ))}
      </ol>
      <ErrorNotice error={task.error} />
    </div>
  );
}
