import { without } from 'lodash-es';
import { useState } from 'preact/hooks';
import { type Entry, type EntryFields, entryTitle } from '../../../../../shared/lore/entry';
import { t } from '../../../../host/translate';
import { Button } from '../../../../ui/controls/button';
import { type Labelled, SelectField, TextField } from '../../../../ui/controls/fields';
import { searchWords } from '../../search/search-words';
import { searchEntries } from '../../table/filtering';
import { Chip } from './chip';
import { FieldGroup } from './toggle-group';

const MODES = [
  { value: false, label: t`Any entry` },
  { value: true, label: t`Only the entries that I choose` },
];
const MAX_OFFERED = 12;

interface Props extends Labelled {
  readonly entry: EntryFields & { readonly uid?: number };
  /** The entries of its book. */
  readonly siblings: readonly Entry[];
  onChange(wakes: Entry['wakes']): void;
}

/** Roughly the entries that a text could trigger, as suggestions. */
function mentionedIn(content: string, entries: readonly Entry[]): Entry[] {
  const text = content.toLowerCase();
  return entries.filter(({ key }) => key.some((one) => one !== '' && text.includes(one.toLowerCase())));
}

/** Chooses the entries that an entry's text may trigger by recursion. */
export function WakesField({ entry, siblings, onChange, ...labels }: Props) {
  const { wakes } = entry;
  return (
    <FieldGroup {...labels}>
      <div class="rf-stack">
        <SelectField
          hideLabel
          label={labels.label}
          options={MODES}
          value={wakes !== null}
          onChange={(only) => onChange(only ? [] : null)}
        />
        {wakes && <Chooser {...{ entry, wakes, siblings, onChange }} />}
      </div>
    </FieldGroup>
  );
}

function Chooser({ entry, wakes, siblings, onChange }: Omit<Props, keyof Labelled> & { wakes: readonly number[] }) {
  const [query, setQuery] = useState('');
  const words = searchWords(query);
  const chosen = new Map(siblings.filter(({ uid }) => wakes.includes(uid)).map((one) => [one.uid, entryTitle(one)]));
  const others = siblings.filter(({ uid }) => uid !== entry.uid && !chosen.has(uid));
  const offered = words.length > 0 ? searchEntries(others, words, true) : mentionedIn(entry.content, others);
  return (
    <>
      <div class="rf-chips">
        {wakes.map((uid) => (
          <Chip
            key={uid}
            text={chosen.get(uid) ?? t`#${uid} (deleted)`}
            onRemove={() => onChange(without(wakes, uid))}
          />
        ))}
        {wakes.length === 0 && <span class="rf-hint">{t`None is chosen, so its text fires no entry.`}</span>}
      </div>
      <TextField
        hideLabel
        label={t`Find an entry to add`}
        placeholder={t`Find an entry to add`}
        value={query}
        onChange={setQuery}
      />
      <div class="rf-chips">
        {words.length === 0 && offered.length > 0 && <span class="rf-hint">{t`Its text mentions:`}</span>}
        {words.length > 0 && offered.length === 0 && <span class="rf-hint">{t`No other entry matches.`}</span>}
        {offered.slice(0, MAX_OFFERED).map((one) => (
          <Button key={one.uid} icon="fa-plus" onClick={() => onChange([...wakes, one.uid])}>
            <span class="rf-truncate">{entryTitle(one)}</span>
          </Button>
        ))}
      </div>
    </>
  );
}
