import { useState } from 'preact/hooks';
import { linkKey } from '../../../../shared/fragments/conditions/conditions';
import type { EntryLink } from '../../../../shared/fragments/fragment';
import { entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/fields';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { foldText } from '../fold-text';
import type { FragmentStore } from '../fragment-store';
import { booksOf, entriesOf } from '../scope-entries';

const MAX_SUGGESTIONS = 6;

export interface EntryChoice extends EntryLink {
  readonly title: string;
  /** Its title and keys, folded for searching. */
  readonly words: string;
}

/** The entries of the scope's books. The title of one that waits for a fragment may be a spoiler. */
export function useEntryChoices(store: FragmentStore, showsSpoilers: boolean) {
  return useLoaded(async (): Promise<EntryChoice[]> => {
    const entries = await entriesOf(store, booksOf(store));
    return entries
      .filter(({ requiredCertainty }) => showsSpoilers || requiredCertainty === null)
      .map((entry) => ({ ...entry, title: entryTitle(entry), words: foldText(`${entry.title_memo} ${entry.key}`) }));
  }, []);
}

interface EntrySearchProps {
  readonly label: string;
  readonly hint: string;
  /** The icon of each suggestion's button. */
  readonly icon: string;
  readonly choices: ReturnType<typeof useEntryChoices>;
  onChoose(entry: EntryLink): void;
}

/** A search box that suggests entries by title or key. */
export function EntrySearch({ label, hint, icon, choices, onChoose }: EntrySearchProps) {
  const [typed, setTyped] = useState('');
  const wanted = foldText(typed);
  const found = wanted ? choices.value?.filter(({ words }) => words.includes(wanted)) : undefined;
  const choose = ({ bookUuid, uid }: EntryLink) => {
    setTyped('');
    onChoose({ bookUuid, uid });
  };
  return (
    <>
      <TextField
        type="search"
        label={label}
        placeholder={t`An entry's title or key`}
        hint={found?.length === 0 ? t`No entry in this universe's books fits.` : hint}
        error={choices.error}
        value={typed}
        onChange={setTyped}
      />
      {Boolean(found?.length) && (
        <div class="rf-row">
          {found?.slice(0, MAX_SUGGESTIONS).map((entry) => (
            <Button key={linkKey(entry)} icon={icon} onClick={() => choose(entry)}>
              {entry.title}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
