// Writes the lorebook of the Character Card V3 specification.
import { sortBy } from 'lodash-es';
import type { BookContent, BookSettings } from '../../lore/book';
import type { Entry } from '../../lore/entry';
import { extensionsInFile } from '../../lore/entry-extension';
import { isObject, type JsonObject } from '../../lore/json-object';
import { FIXED_POSITIONS } from '../../lore/position';
import { foreignInFile, SCAN_SETTINGS, writeHeader } from '../mapping/book-header';
import { isLarge } from '../mapping/compact-export';
import { rewriteForHost } from '../mapping/entries-for-host';
import { CLASHING_FIELDS_KEY, withForeign } from '../mapping/field-table';
import { LOOSE_SETTINGS, toSavedNativeEntry } from '../mapping/native-settings';
import { APPLIED_SETTINGS_KEY, EXTENSION_NAMES, isEmptyObject } from '../programs/character-book';
import { withFieldsMoved } from './moved-fields';
import { withTranslation } from './original-fields';
import { translateForV3, usesRegex } from './translate-for-v3';

export function writeLorebookV3(book: BookContent): JsonObject {
  const entries = sortBy(rewriteForHost(book), 'uid').map((entry) =>
    writeCardEntry(withTranslation(entry, translateForV3(entry, book).changes), isLarge(book)),
  );
  const { extensions } = foreignInFile(book);
  const hasExtensions = isObject(extensions) && !isEmptyObject(extensions);
  // Under RoleForge's rules the settings are written into each entry, and an import does not keep those rules.
  const applied = Object.keys(SCAN_SETTINGS).filter((name) => book.settings[name as keyof BookSettings] !== null);
  const marked = book.settings.rules === 'sillytavern' && applied.length > 0 && { [APPLIED_SETTINGS_KEY]: applied };
  const data = writeHeader(book, { ...(!hasExtensions && { extensions: {} }), ...marked, entries });
  return {
    spec: 'lorebook_v3',
    data: withFieldsMoved(data, [CLASHING_FIELDS_KEY, APPLIED_SETTINGS_KEY, 'recursion_limit']),
  };
}

export function writeCardEntry(entry: Entry, isCompact: boolean): JsonObject {
  const { native, foreign } = toSavedNativeEntry(entry, isCompact);
  const settings: Record<string, unknown> = {};
  for (const [name, extension] of Object.entries(EXTENSION_NAMES)) settings[extension] = native[name];
  const written = {
    id: entry.uid,
    keys: entry.key,
    secondary_keys: entry.optional_filter,
    comment: entry.title_memo,
    // A `name` among the unknown fields would become the title of an entry that has none.
    ...(!entry.title_memo && { name: undefined }),
    content: entry.content,
    enabled: entry.enabled,
    constant: entry.constant,
    selective: entry.selective,
    insertion_order: entry.insertion_order,
    position: entry.insertion_position === FIXED_POSITIONS.beforeCharacter ? 'before_char' : 'after_char',
    use_regex: usesRegex(entry),
    case_sensitive: entry.caseSensitive ?? undefined,
    extensions: withForeign(settings, extensionsInFile(entry)),
  };
  return withFieldsMoved(withForeign(written, foreign, LOOSE_SETTINGS), [CLASHING_FIELDS_KEY]);
}
