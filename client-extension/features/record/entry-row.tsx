import type { ComponentChildren } from 'preact';
import type { EntryRef } from '../../../shared/engine/verdict';
import { entryTitle } from '../../../shared/lore/entry';
import { t } from '../../host/translate';
import { EntryButtons, StopSteeringButton } from './entry-parts';
import { candidateAt, type RecordContext } from './record-context';

interface Props {
  /** The names are shown where the entry is not among the chat's books any more. */
  readonly entry: EntryRef & { readonly world?: string; readonly comment?: string };
  readonly context: RecordContext;
  readonly children?: ComponentChildren;
}

/** An entry's title and book with its buttons, above whatever there is to say about it. */
export function EntryRow({ entry, context, children }: Props) {
  const candidate = candidateAt(context, entry);
  const title = candidate ? entryTitle(candidate.entry) : (entry.comment ?? t`Entry ${entry.uid}`);
  const bookName = candidate?.book.label.name ?? entry.world;
  return (
    <li class="rf-lore-entry">
      <div class="rf-grow">
        {candidate ? (
          <EntryButtons candidate={candidate} actions={context} />
        ) : (
          <div class="rf-lore-buttons">{context.books && <StopSteeringButton entry={entry} title={title} />}</div>
        )}
        <p class="rf-lore-title">
          <strong>{title}</strong>{' '}
          <span class="rf-hint" title={bookName}>
            {bookName}
          </span>
        </p>
        {children}
      </div>
    </li>
  );
}
