import { translatedList } from '../../../../shared/errors/message';
import type { ExportLosses } from '../../../../shared/formats/export/list-losses';
import type { Book } from '../../../../shared/lore/book';
import { type Entry, entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { Notice } from '../../../ui/display/notice';
import { entriesLabel } from '../../../ui/wording/labels';
import type { Place } from '../copies/destinations';
import { lossWords } from './loss-words';
import { differencesWithoutRoleForge } from './without-roleforge';
import './export-preview.css';

const NAMED_ENTRIES = 3;
/** A book may use any number of unknown macros. */
const MAX_LOSSES = 30;

function entriesWords(entries: readonly Entry[]): string {
  const names = translatedList(entries.slice(0, NAMED_ENTRIES).map((entry) => `“${entryTitle(entry)}”`));
  const more = entries.length - NAMED_ENTRIES;
  return more > 0 ? t`${names} and ${more.toLocaleString()} more` : names;
}

/** Says what will be translated and what will work differently, in a World Info file, a card or a V3 lorebook. */
export function ExportPreview(props: ExportLosses & { book: Book; to: Place['kind'] | 'v3' }) {
  const { book, to, translatedCount, losses } = props;
  const ofBook = to === 'v3' ? [] : differencesWithoutRoleForge(book, to);
  const count = losses.length + ofBook.length;
  return (
    <>
      {translatedCount > 0 && (
        <p class="rf-hint">
          {to === 'v3'
            ? t`Rewritten with decorators or regex keys: ${entriesLabel(translatedCount)}. Your book stays as it is.`
            : t`Rewritten in SillyTavern’s settings, macros and regex keys: ${entriesLabel(translatedCount)}. Your book stays as it is.`}
        </p>
      )}
      {count > 0 && (
        <Notice tone={losses.length > 0 ? 'warning' : 'info'}>
          {to === 'v3' ? t`In another app:` : t`In SillyTavern:`}
          <ul class="rf-export-losses">
            {losses.slice(0, MAX_LOSSES).map(({ loss, entries }) => (
              <li key={JSON.stringify(loss)}>
                {lossWords(loss)} <span class="rf-hint">{entriesWords(entries)}</span>
              </li>
            ))}
            {losses.length > MAX_LOSSES && <li>{t`Further differences: ${losses.length - MAX_LOSSES}.`}</li>}
            {ofBook.map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
