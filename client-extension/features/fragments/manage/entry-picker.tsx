import { linkKey } from '../../../../shared/fragments/conditions/conditions';
import type { EntryLink } from '../../../../shared/fragments/fragment';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Icon } from '../../../ui/display/icon';
import type { FragmentStore } from '../fragment-store';
import { EntrySearch, useEntryChoices } from './entry-search';

interface EntryPickerProps {
  readonly store: FragmentStore;
  readonly value: EntryLink | null;
  /** Whether to name the entries that wait for a fragment, whose titles may give it away. */
  readonly showsSpoilers: boolean;
  onChange(value: EntryLink | null): void;
}

/** Chooses one entry from the scope's books. */
export function EntryPicker({ store, value, showsSpoilers, onChange }: EntryPickerProps) {
  const choices = useEntryChoices(store, showsSpoilers);
  if (value) {
    const linked = choices.value?.find((entry) => linkKey(entry) === linkKey(value));
    return (
      <div class="rf-row">
        <Icon name="fa-link" />
        <span class="rf-grow">{linked ? t`Linked to ${linked.title}` : t`Linked to an entry`}</span>
        <Button onClick={() => onChange(null)}>{t`Unlink`}</Button>
      </div>
    );
  }
  return (
    <EntrySearch
      label={t`Link to a lore entry`}
      hint={t`The entry then shows this progress. To keep it out of the story until this is deciphered, set “Wait for its fragment” in its form.`}
      icon="fa-link"
      choices={choices}
      onChoose={onChange}
    />
  );
}
