// What a character card from RisuAI holds beyond the specification. The fields of its lorebook have other names there.

import { msg } from '../../../errors/message';
import type { Entry } from '../../../lore/entry';
import { isObject, type JsonObject } from '../../../lore/json-object';
import { type BookHeader, type Format, harmless, hasAny, type PartialEntry } from '../../format';
import type { Warn } from '../../import-warnings';
import { appliedHeader } from '../../mapping/applied-header';
import { HEADER_FIELDS } from '../../mapping/book-header';
import { restoreForeign } from '../../mapping/field-table';
import { homeEntryReader } from './home-entry';

export const RISU_ROW_MODES: readonly unknown[] = ['normal', 'constant', 'multiple', 'child', 'folder'];
const inRisuRow = (_: unknown, row: JsonObject) => RISU_ROW_MODES.includes(row.mode);

export const KNOWN_RISU_FIELDS: Required<NonNullable<Format['knownFields']>> = {
  entry: {
    mode: inRisuRow,
    folder: inRisuRow,
    ...harmless('extensions.risu_activationPercent', 'extensions.risu_bookVersion'),
    ...harmless('extensions.risu_case_sensitive', 'extensions.risu_loreCache'),
  },
  book: harmless('extensions.risu_fullWordMatching', 'extensions.risu_defaultVariables'),
};

const extensionsOf = ({ extensions }: JsonObject): JsonObject => (isObject(extensions) ? extensions : {});

export const hasRisuFields = (bookOrEntry: JsonObject): boolean =>
  Object.keys(extensionsOf(bookOrEntry)).some((name) => name.startsWith('risu_'));

/** Marks the book of a card that has `extensions.risuai` as RisuAI does, and keeps the card's default variables. */
export function withRisuMark(book: JsonObject, card: JsonObject): JsonObject {
  const { risuai } = extensionsOf(card);
  if (!isObject(risuai)) return book;
  const variables = risuai.defaultVariables ? { risu_defaultVariables: risuai.defaultVariables } : {};
  return { ...book, extensions: { risu_fullWordMatching: false, ...extensionsOf(book), ...variables } };
}

/** RisuAI obeys a character's scan depth, budget and recursion, and recurses unless it is told not to. */
export function readRisuHeader(header: JsonObject, warn: Warn): BookHeader {
  const { fields, rest } = HEADER_FIELDS.read(header, warn);
  return appliedHeader({ fields: { recursive_scanning: true, ...fields }, rest: restoreForeign(rest) });
}

/** Returns a function that gives RisuAI's meaning to an entry that has been read by the specification. */
export function risuCardReader(header: JsonObject, rows: readonly JsonObject[]) {
  const atHome = homeEntryReader(rows);
  const fullWords = extensionsOf(header).risu_fullWordMatching === true;
  return (read: PartialEntry, row: JsonObject, warn: Warn): PartialEntry => {
    const { risu_activationPercent: percent, risu_bookVersion: bookVersion } = extensionsOf(row);
    if (extensionsOf(header).risu_defaultVariables && /getvar::|::(?:var|vis|visnot)::/.test(read.content ?? '')) {
      warn(
        msg`The card's default variables count only in a chat with its character, so import that into SillyTavern too`,
      );
    }
    // RisuAI turns the flag off unless the first key starts with a slash.
    const usesRegex = row.use_regex === true && read.key?.[0]?.startsWith('/');
    const entry = { ...read, caseSensitive: null, matchWholeWords: read.matchWholeWords ?? (fullWords || null) };
    return atHome(entry, row, { percent, bookVersion, usesRegex, caseSensitive: row.case_sensitive }, warn);
  };
}

/** The fields that an entry states in RisuAI's way, for an update. */
export function statedRisuFields(row: JsonObject, { behavesAs }: Entry): (keyof Entry)[] {
  if (behavesAs !== 'risuai') return [];
  return hasAny(extensionsOf(row), 'risu_activationPercent') ? ['matchWholeWords', 'probability'] : ['matchWholeWords'];
}
