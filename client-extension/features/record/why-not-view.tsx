import { useMemo, useState } from 'preact/hooks';
import type { Candidate } from '../../../shared/engine/indexed-book';
import { entryTitle } from '../../../shared/lore/entry';
import type { GenerationService } from '../../generation/generation';
import { t } from '../../host/translate';
import { TextField } from '../../ui/controls/fields';
import { Badge } from '../../ui/display/badge';
import { ErrorNotice } from '../../ui/display/notice';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { FoldedText, OpenEntryButton } from './entry-parts';
import { explainAbsence } from './explain-absence';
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
  const all = useMemo(() => books?.flatMap(({ book }) => book.candidates()) ?? [], [books]);
  const injected = new Set(record.entries.map((entry) => candidateOf(context, entry)));
  const searching = query.trim() !== '';
  const misses = record.detail?.misses.flatMap((miss) => candidateAt(context, miss) ?? []) ?? [];
  const found = searching ? search(all, query, !masked) : misses;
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
        {found.slice(0, MAX_SHOWN).map((candidate) => (
          <li class="rf-lore-entry" key={`${candidate.entry.uid} ${candidate.book.label.id}`}>
            <div class="rf-grow">
              <p class="rf-row">
                <strong>{entryTitle(candidate.entry)}</strong>
                <span class="rf-hint">{candidate.book.label.name}</span>
                {injected.has(candidate) && <Badge tone="success">{t`injected`}</Badge>}
              </p>
              {!injected.has(candidate) && <Reason candidate={candidate} generation={generation} context={context} />}
              <FoldedText candidate={candidate} />
            </div>
            <OpenEntryButton candidate={candidate} context={context} />
          </li>
        ))}
      </ul>
      {found.length > MAX_SHOWN && (
        <p class="rf-hint">{t`${found.length - MAX_SHOWN} more match. Type more to narrow it down.`}</p>
      )}
    </>
  );
}

/** Lists the entries that match a search query: by title first, then by key, then by content. */
function search(all: readonly Candidate[], query: string, inText: boolean): Candidate[] {
  const wanted = query.trim().toLowerCase();
  const has = (text: string) => text.toLowerCase().includes(wanted);
  const byName = [
    ...all.filter(({ entry }) => has(entry.title_memo)),
    ...all.filter(({ entry }) => entry.key.some(has)),
  ];
  return [...new Set([...byName, ...(inText && byName.length < MAX_SHOWN ? all.filter(({ body }) => has(body)) : [])])];
}

function Reason({ candidate, generation, context }: Props & { readonly candidate: Candidate }) {
  const { value: absence, error } = useLoaded(() => explainAbsence(candidate, context, generation), [candidate]);
  if (!absence) return <ErrorNotice error={error} />;
  return (
    <>
      <p>{absence.why}</p>
      <p class="rf-lore-remedy">{absence.remedy}</p>
      {absence.caveat && <p class="rf-lore-warning">{absence.caveat}</p>}
    </>
  );
}
