import { routes } from '../../../shared/contract/routes';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { nameCheck } from '../../library/taken-names';
import { prompt } from './ask';

/** Asks for a name, makes the book and opens it in the editor. */
export function startNewBook({ backend, library, windowLocation }: App): void {
  const submit = async (name: string) => {
    const { uuid } = await backend.call(routes.createBook, { body: { name } });
    windowLocation.value = { tab: 'books', book: uuid };
  };
  const check = nameCheck('book', library.books.peek());
  void prompt({ title: t`New book`, label: t`Name`, action: t`Create`, check, submit });
}
