import type { App } from '../../app';
import { isForgiving, keyMatching, loadWordList, withMatching } from '../../generation/plan/key-matching';
import { t } from '../../host/translate';
import { nativeNameOf } from '../../library/book-id';
import { findEditableBook } from '../../library/find-editable-book';

/** Runs `/rf-matching`. It returns once the next message would be matched the new way without delay. */
export async function runMatchingCommand(app: App, mode: string, bookName: string | undefined): Promise<string> {
  if (!['exact', 'forgiving', ''].includes(mode)) throw new Error(t`Give exact or forgiving, not “${mode}”.`);
  const id = bookName === undefined ? undefined : await findEditableBook(app.library, bookName);
  const book = id && (nativeNameOf(id) ?? id);
  const choice = keyMatching();
  if (mode === 'forgiving') await loadWordList();
  if (mode !== '') choice.value = withMatching(choice.peek(), mode === 'forgiving', book);
  if (mode === 'forgiving') await app.generation.prepareMatching();
  return (book === undefined ? choice.peek().forgiving : isForgiving(choice.peek(), book)) ? 'forgiving' : 'exact';
}
