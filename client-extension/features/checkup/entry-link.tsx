import type { Candidate } from '../../../shared/engine/indexed-book';
import { entryTitle } from '../../../shared/lore/entry';
import type { App } from '../../app';
import { openNativeEntry } from '../../host/lore/native-editor';
import { reportFailure } from '../../host/page/toasts';
import { t } from '../../host/translate';
import './checkup.css';

/** An entry's title, which opens it in the editor that its book belongs to. */
export function EntryLink({ app, candidate }: { readonly app: App; readonly candidate: Candidate }) {
  const { book, entry } = candidate;
  const { id, name, native } = book.label;
  const open = () => {
    app.windowLocation.value = native ? undefined : { tab: 'books', book: id, uid: entry.uid };
    if (native) reportFailure(openNativeEntry(id, entry.uid));
  };
  return (
    <button type="button" class="rf-checkup-link rf-truncate" title={t`Open it in ${name}`} onClick={open}>
      {entryTitle(entry)}
    </button>
  );
}
