import type { App } from '../../app';
import { isForgiving, keyMatching, loadWordList, withMatching } from '../../generation/plan/key-matching';
import { worldInfoNames } from '../../host/lore/world-info-files';
import { t } from '../../host/translate';
import { bookNamed, refreshOrThrow } from '../../library/find-by-name';
import { foldCase } from '../../library/taken-names';

/** Runs `/rf-matching`. It returns once the next message would be matched the new way without delay. */
export async function runMatchingCommand(app: App, mode: string, bookName: string | undefined): Promise<string> {
  if (!['exact', 'forgiving', ''].includes(mode)) throw new Error(t`Give exact or forgiving, not “${mode}”.`);
  const books = bookName === undefined ? [undefined] : await bookIdsNamed(app, bookName);
  const choice = keyMatching();
  if (mode === 'forgiving') await loadWordList();
  if (mode !== '') for (const book of books) choice.value = withMatching(choice.peek(), mode === 'forgiving', book);
  if (mode === 'forgiving') await app.generation.prepareMatching();
  const [book] = books;
  return (book === undefined ? choice.peek().forgiving : isForgiving(choice.peek(), book)) ? 'forgiving' : 'exact';
}

/** An imported copy has the name of its original, and the command then sets both. */
async function bookIdsNamed({ library }: App, name: string): Promise<string[]> {
  const names = await worldInfoNames();
  const natives = names.includes(name) ? [name] : names.filter((one) => foldCase(one) === foldCase(name));
  if (natives.length > 0) {
    const copies = library.books.peek().filter((book) => book.link === null && natives.includes(book.name));
    return [...natives, ...copies.map(({ uuid }) => uuid)];
  }
  await refreshOrThrow(library);
  const { uuid, link } = bookNamed(library, name);
  return [link ?? uuid];
}
