import { useMemo, useState } from 'preact/hooks';
import type { Candidate } from '../../../shared/engine/indexed-book';
import { entryTitle } from '../../../shared/lore/entry';
import type { GenerationService } from '../../generation/generation';
import { t } from '../../host/translate';
import { TextField } from '../../ui/controls/fields';
import { Badge } from '../../ui/display/badge';
import { ErrorNotice } from '../../ui/display/notice';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { FoldedText, ObstacleText, OpenEntryButton, UnplacedText } from './entry-parts';
import { explainAbsence } from './explain-absence';
import { listEntries, searchEntries } from './find-entries';
import { candidateAt, candidateOf, masksText, type RecordContext } from './record-context';

const MAX_SHOWN = 15;

interface Props {
  readonly generation: GenerationService;
  readonly context: RecordContext;
}

/** Finds any entry of the chat's books, and says what kept it out of this reply. */
export function WhyNotView({ generation, context }: Props) {
  const [query, setQuery] = useState('');
  const { books, record } = context;
  const masked = masksText().value;
  const list = useMemo(() => listEntries(books ?? []), [books]);
  const recorded = new Map(record.entries.map((entry) => [candidateOf(context, entry), entry]));
  const searching = query.trim() !== '';
  const misses = [
    ...record.entries.flatMap((entry) => (entry.unplaced && candidateOf(context, entry)) || []),
    ...(record.detail?.misses.flatMap((miss) => candidateAt(context, miss) ?? []) ?? []),
  ].filter((candidate) => list.entries.includes(candidate));
  // While entry text is hidden it is not searched either.
  const found = searching ? searchEntries(list, query, masked ? 0 : MAX_SHOWN) : misses;
  return (
    <>
      <TextField label={t`Find an entry by its title or a key`} value={query} onChange={setQuery} autofocus />
      {!searching && misses.length > 0 && <h3>{t`Nearest misses`}</h3>}
      {books && found.length === 0 && (
        <p class="rf-muted">
          {searching
            ? t`No entry in this chat's books matches. If you expected one, check that its book is active or assigned.`
            : t`Type the name of an entry that you expected, to see what kept it out.`}
        </p>
      )}
      <ul class="rf-list">
        {found.slice(0, MAX_SHOWN).map((candidate) => {
          const copies = list.copies.get(candidate) ?? [];
          // The copy may be the one that got in, if the native book was activated after this reply.
          const entry = [candidate, ...copies].map((one) => recorded.get(one)).find(Boolean);
          return (
            <li class="rf-lore-entry" key={`${candidate.entry.uid} ${candidate.book.label.id}`}>
              <div class="rf-grow">
                <p class="rf-row">
                  <strong>{entryTitle(candidate.entry)}</strong>
                  <span class="rf-hint">{candidate.book.label.name}</span>
                  {entry && !entry.unplaced && <Badge tone="success">{t`injected`}</Badge>}
                </p>
                {entry ? (
                  <UnplacedText {...entry} current={candidate} />
                ) : (
                  <Reason candidate={candidate} generation={generation} context={context} />
                )}
                {copies.length > 0 && (
                  <p class="rf-hint">
                    {t`Its copy in ${copies.map(({ book }) => book.label.name).join(', ')} is not used while this book is active.`}
                  </p>
                )}
                <FoldedText candidate={candidate} />
              </div>
              <OpenEntryButton candidate={candidate} context={context} />
            </li>
          );
        })}
      </ul>
      {found.length > MAX_SHOWN && (
        <p class="rf-hint">{t`${found.length - MAX_SHOWN} more match. Type more to narrow it down.`}</p>
      )}
    </>
  );
}

function Reason({ candidate, generation, context }: Props & { readonly candidate: Candidate }) {
  const { value: absence, error } = useLoaded(() => explainAbsence(candidate, context, generation), [candidate]);
  if (!absence) return <ErrorNotice error={error} />;
  return (
    <>
      {absence.obstacles.length > 1 && <p class="rf-hint">{t`Each of these keeps it out:`}</p>}
      {absence.obstacles.map((words) => (
        <ObstacleText key={words.why} {...words} />
      ))}
      {absence.caveat && <p class="rf-lore-warning">{absence.caveat}</p>}
    </>
  );
}
