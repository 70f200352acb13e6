import { uniq } from 'lodash-es';
import { useMemo, useState } from 'preact/hooks';
import { listEntries, searchEntries } from '../../../../shared/engine/explain/find-entries';
import { isAwaitingFragment } from '../../../../shared/engine/gates';
import { type Candidate, refOf } from '../../../../shared/engine/indexed-book';
import { entryKey } from '../../../../shared/engine/verdict';
import { entryTitle } from '../../../../shared/lore/entry';
import { recordBefore } from '../../../../shared/record/recorded-entries';
import { fragmentProgress } from '../../../generation/plan/fragment-progress';
import { chatMessages } from '../../../host/chat/chat';
import { t } from '../../../host/translate';
import { bookIdOf } from '../../../library/book-id';
import { editEntry } from '../../../library/edit-entry';
import { Button } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/fields';
import { Badge } from '../../../ui/display/badge';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { FormProps } from './form-props';
import { keyFrom } from './selected-key';
import { likeliestFirst, MAX_SHOWN } from './suggestions';

export function AddKeyForm({ app, books, selected, onAdded }: FormProps) {
  const [typedKey, setKey] = useState(keyFrom(selected));
  const [query, setQuery] = useState('');
  const { busy, error, run } = useTask();
  const key = typedKey.trim();
  const list = useMemo(() => listEntries(books), [books]);
  const suggested = useMemo(
    () => likeliestFirst(list, keyFrom(selected), recordBefore(chatMessages(), chatMessages().length)),
    [list, selected],
  );
  const matching = query.trim() === '' ? suggested : searchEntries(list, query, MAX_SHOWN);
  const found = matching.filter((one) => !isAwaitingFragment(one, fragmentProgress.value));

  const addTo = ({ book: { label }, entry }: Candidate) =>
    run(async () => {
      const target = { book: bookIdOf(label), uid: entry.uid, label: t`Added the key “${key}”` };
      const { undo } = await editEntry(app, target, (stored) => ({ key: uniq([...stored.key, key]) }));
      onAdded({ ...target, undo, label: t`“${key}” is now a key of “${entryTitle(entry)}”.` });
    });
  const row = (candidate: Candidate) => {
    const { book, entry } = candidate;
    const title = entryTitle(entry);
    const keys = entry.key.join(', ');
    return (
      <li key={entryKey(refOf(candidate))} class="rf-row">
        <div class="rf-row-text">
          <p>
            <strong>{title}</strong> {!entry.enabled && <Badge>{t`switched off`}</Badge>}
          </p>
          <p class="rf-hint rf-truncate">{[keys !== title && keys, book.label.name].filter(Boolean).join(' · ')}</p>
        </div>
        {entry.key.includes(key) ? (
          <Badge tone="success">{t`has this key`}</Badge>
        ) : (
          <Button aria-label={t`Add to ${title}`} disabled={busy || key === ''} onClick={() => addTo(candidate)}>
            {t`Add`}
          </Button>
        )}
      </li>
    );
  };
  return (
    <div class="rf-stack">
      <TextField label={t`Key`} value={typedKey} onChange={setKey} />
      <TextField label={t`Find the entry`} value={query} onChange={setQuery} />
      <ErrorNotice error={error} />
      {found.length === 0 && <p class="rf-muted">{t`No entry in this chat's books matches.`}</p>}
      <ul class="rf-list">{found.slice(0, MAX_SHOWN).map(row)}</ul>
      {found.length > MAX_SHOWN && (
        <p class="rf-hint">{t`${found.length - MAX_SHOWN} more. Type to narrow it down.`}</p>
      )}
    </div>
  );
}
