import { translatedList } from '../../../../shared/errors/message';
import type { BookSummary, StoredEntry } from '../../../../shared/lore/book';
import { newEntry } from '../../../../shared/lore/entry';
import { parsePosition } from '../../../../shared/lore/position';
import { t } from '../../../host/translate';
import { isNativeId } from '../../../library/book-id';
import { Collapsible } from '../../../ui/display/collapsible';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import { SlotViews } from '../../../ui/slots/slot-views';
import type { BookEditorState } from '../book-editor-state';
import { slotBook } from '../editor-context';
import type { Changes } from '../saving/draft';
import { BEHAVIOUR_NAMES, OWN_SCAN_NOTE } from '../wording';
import { BehaviourList, hasBehaviourToExplain } from './behaviour/behaviour-list';
import { offeredSettings } from './offered-settings';
import { SettingControl } from './setting-control';
import { COMMON, differingSettings, SECTIONS, SETTINGS, type Setting, withImplied } from './settings';
import { TryIt } from './try-it';

/** Left out of a section's summary: nearly every imported entry differs from a new one in these, to no effect. */
const OMITTED_FROM_SUMMARY: readonly Setting[] = [
  'selective',
  'useProbability',
  'displayIndex',
  'extensions',
  'foreign',
];

/** The settings that SillyTavern's own scan does not know. */
const NEEDS_OUR_SCAN: readonly Setting[] = ['groupCooldown', 'wakes', 'requiredCertainty', 'behavesAs'];

export interface EntryFormProps {
  readonly editor: BookEditorState;
  readonly book: BookSummary;
  readonly stored: StoredEntry;
}

/** The form for every field of an entry. Going to another entry keeps the open sections and resets the controls. */
export function EntryForm({ editor, book, stored }: EntryFormProps) {
  const entry = editor.outbox.withDraft(book.uuid, stored);
  const siblings = useLoaded(() => editor.app.library.open(book.uuid), [book.uuid]).value?.value.entries;
  const { rules } = book.settings;
  const onChange = (changes: Changes) => editor.outbox.edit(book.uuid, stored, withImplied(entry, changes));
  const draftName = `entry:${book.uuid}:${entry.uid}`;
  const controls = (settings: readonly Setting[]) => (
    <fieldset key={`fields:${entry.uid}`} class="rf-settings">
      {settings.map((setting) => (
        <SettingControl key={setting} {...{ setting, entry, book, siblings, draftName, onChange }} />
      ))}
    </fieldset>
  );

  const outlet: Setting[] = parsePosition(entry.insertion_position)?.place === 'outlet' ? ['outletName'] : [];
  const common = [...COMMON, ...outlet];
  const nonDefault = differingSettings(entry, newEntry(entry.uid, {}, rules)).filter(
    (setting) => !OMITTED_FROM_SUMMARY.includes(setting),
  );
  return (
    <div class="rf-entry-form">
      {controls(common)}
      <TryIt app={editor.app} book={book} entry={entry} />
      <div>
        {SECTIONS.map(({ title, settings }) => {
          const inSection = offeredSettings(settings, book).filter((setting) => !common.includes(setting));
          const inUse = inSection
            .filter((setting) => nonDefault.includes(setting))
            .map((setting) =>
              setting === 'behavesAs' ? t`As in ${BEHAVIOUR_NAMES[entry.behavesAs]}` : SETTINGS[setting].label,
            );
          const explains = inSection.includes('behavesAs');
          return (
            <Collapsible
              key={title}
              title={title}
              note={translatedList(inUse)}
              startsOpen={explains && hasBehaviourToExplain(entry)}
            >
              {controls(inSection)}
              {explains && <BehaviourList entry={entry} />}
              {isNativeId(book.uuid) &&
                inSection.some((setting) => NEEDS_OUR_SCAN.includes(setting) && nonDefault.includes(setting)) && (
                  <p class="rf-hint rf-own-scan-note">{OWN_SCAN_NOTE}</p>
                )}
            </Collapsible>
          );
        })}
      </div>
      <SlotViews
        key={entry.uid}
        slot={editor.app.slots.entrySections}
        props={{ book: slotBook(editor.app, book), entry }}
      />
    </div>
  );
}
