import { uniq } from 'lodash-es';
import { useMemo, useState } from 'preact/hooks';
import { listEntries, searchEntries } from '../../../shared/engine/explain/find-entries';
import { isAwaitingFragment } from '../../../shared/engine/gates';
import { type Candidate, refOf } from '../../../shared/engine/indexed-book';
import { entryKey } from '../../../shared/engine/verdict';
import { translatedList } from '../../../shared/errors/message';
import { entryTitle } from '../../../shared/lore/entry';
import type { GenerationService } from '../../generation/generation';
import { steerModeOf } from '../../generation/plan/chat-steering';
import { fragmentProgress } from '../../generation/plan/fragment-progress';
import { t } from '../../host/translate';
import { TextField } from '../../ui/controls/fields';
import { Badge } from '../../ui/display/badge';
import { ErrorNotice } from '../../ui/display/notice';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { AdviceView } from './advice/advice-view';
import { explainAbsence } from './advice/explain-absence';
import { FoldedText, UnplacedText } from './entry-parts';
import { EntryRow } from './entry-row';
import { candidateAt, candidateOf, masksText, type RecordContext } from './record-context';

const MAX_SHOWN = 15;

interface Props {
  readonly generation: GenerationService;
  readonly context: RecordContext;
}

/** Finds any entry of the chat's books, and says what kept it out of this reply. */
export function WhyNotView(props: Props) {
  const [query, setQuery] = useState('');
  return (
    <>
      <TextField label={t`Find an entry by its title or a key`} value={query} onChange={setQuery} autofocus />
      <FoundEntries query={query} {...props} />
    </>
  );
}

/** The entries that match a query, or without one the record's nearest misses, each with what kept it out. */
export function FoundEntries({ query, generation, context }: Props & { readonly query: string }) {
  const { books, record, messages, replyAt } = context;
  const masked = masksText().value;
  const list = useMemo(() => listEntries(books ?? []), [books]);
  const recorded = new Map(record.entries.map((entry) => [candidateOf(context, entry), entry]));
  const searching = query.trim() !== '';
  const { unmetPins = [], misses = [] } = record.detail ?? {};
  const nearest = uniq([
    ...record.entries.flatMap((entry) => (entry.unplaced && candidateOf(context, entry)) || []),
    ...[...unmetPins, ...misses].flatMap((miss) => candidateAt(context, miss) ?? []),
  ]).filter((candidate) => list.entries.includes(candidate));
  const isSecret = (one: Candidate) => !recorded.has(one) && isAwaitingFragment(one, fragmentProgress.value);
  // Text that is hidden is not searched either.
  const found = searching ? searchEntries(list, query, masked ? 0 : MAX_SHOWN, isSecret) : nearest;
  return (
    <>
      {!searching && nearest.length > 0 && <h3>{t`Nearest misses`}</h3>}
      {books && found.length === 0 && (
        <p class="rf-muted">
          {searching
            ? t`No entry in this chat's books matches. If you expected one, check that its book is active or assigned.`
            : t`Type the name of an entry that you expected, to see what kept it out.`}
        </p>
      )}
      <ul class="rf-list">
        {found.slice(0, MAX_SHOWN).map((candidate) => {
          if (isSecret(candidate)) {
            const title = entryTitle(candidate.entry);
            return (
              <li key={entryKey(refOf(candidate))} class="rf-lore-entry">
                <div class="rf-grow">
                  <p class="rf-lore-title">
                    <strong>
                      {title.toLowerCase() === query.trim().toLowerCase() ? title : t`An undiscovered entry`}
                    </strong>
                  </p>
                  <Reason candidate={candidate} generation={generation} context={context} />
                </div>
              </li>
            );
          }
          const copies = list.copies.get(candidate) ?? [];
          // The copy may be the one that got in, if the native book was activated after this reply.
          const entry = [candidate, ...copies].map((one) => recorded.get(one)).find(Boolean);
          return (
            <EntryRow key={entryKey(refOf(candidate))} entry={refOf(candidate)} context={context}>
              {entry && !entry.unplaced && (
                <Badge tone="success">{replyAt < messages.length ? t`injected` : t`in the next reply`}</Badge>
              )}
              {entry ? (
                <UnplacedText {...entry} current={candidate} actions={context} />
              ) : (
                <Reason candidate={candidate} generation={generation} context={context} />
              )}
              {copies.length > 0 && (
                <p class="rf-hint">
                  {t`Its copy in ${translatedList(copies.map(({ book }) => book.label.name))} is not used while this book is active.`}
                </p>
              )}
              <FoldedText candidate={candidate} />
            </EntryRow>
          );
        })}
      </ul>
      {found.length > MAX_SHOWN && (
        <p class="rf-hint">{t`And ${found.length - MAX_SHOWN} more. Type more to narrow it down.`}</p>
      )}
    </>
  );
}

function Reason({ candidate, generation, context }: Props & { readonly candidate: Candidate }) {
  const { value: absence, error } = useLoaded(
    () => explainAbsence(candidate, context, generation),
    [candidate, context.books, context.record.detail, steerModeOf(refOf(candidate)), fragmentProgress.value],
  );
  if (!absence) return <ErrorNotice error={error} />;
  return (
    <>
      {absence.obstacles.length > 1 && <p class="rf-hint">{t`Each of these keeps it out:`}</p>}
      {absence.obstacles.map((advice) => (
        <AdviceView key={advice.why} advice={advice} actions={context} />
      ))}
      {absence.caveat && <p class="rf-lore-warning">{absence.caveat}</p>}
    </>
  );
}
