import type { BookSummary, StoredEntry } from '../../../../shared/lore/book';
import { newEntry } from '../../../../shared/lore/entry';
import { parsePosition } from '../../../../shared/lore/position';
import { SlotViews } from '../../../ui/slots/slot-views';
import type { Desk } from '../book-editor-state';
import type { Changes } from '../saving/draft';
import { Fold } from './collapsible';
import { SettingControl } from './setting-control';
import { COMMON, differingSettings, SECTIONS, SETTINGS, type Setting, withImplied } from './settings';
import { TryIt } from './try-it';

/** Imported entries nearly all differ from a new one in these, which alone change nothing. */
const UNREMARKABLE: readonly Setting[] = ['selective', 'useProbability', 'displayIndex', 'extensions', 'foreign'];

export interface EntryFormProps {
  readonly desk: Desk;
  readonly book: BookSummary;
  readonly stored: StoredEntry;
}

/** Every field of an entry. Sections stay open from one entry to the next, while each control starts afresh. */
export function EntryForm({ desk, book, stored }: EntryFormProps) {
  const entry = desk.outbox.typed(book.uuid, stored);
  const { rules } = book.settings;
  const onChange = (changes: Changes) => desk.outbox.edit(book.uuid, stored, withImplied(entry, changes));
  const controls = (settings: readonly Setting[]) => (
    <fieldset key={`fields:${entry.uid}`} class="rf-settings" disabled={book.link !== null}>
      {settings.map((setting) => (
        <SettingControl key={setting} {...{ setting, entry, rules, onChange }} />
      ))}
    </fieldset>
  );

  const outlet: Setting[] = parsePosition(entry.insertion_position)?.place === 'outlet' ? ['outletName'] : [];
  const common = [...COMMON, ...outlet];
  const stated = differingSettings(entry, newEntry(entry.uid, {}, rules)).filter((one) => !UNREMARKABLE.includes(one));
  return (
    <div class="rf-entry-form">
      {controls(common)}
      <TryIt app={desk.app} book={book} entry={entry} />
      <div>
        {SECTIONS.map(({ title, settings }) => {
          const folded = settings.filter((setting) => !common.includes(setting));
          const inUse = folded.filter((setting) => stated.includes(setting)).map((setting) => SETTINGS[setting].label);
          return (
            <Fold key={title} title={title} note={inUse.join(', ')}>
              {controls(folded)}
            </Fold>
          );
        })}
      </div>
      <SlotViews key={entry.uid} slot={desk.app.slots.entrySections} props={{ book, entry }} />
    </div>
  );
}
