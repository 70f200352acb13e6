import type { Candidate } from '../../engine/indexed-book';
import { translatedList } from '../../errors/message';
import { isFileOfName } from '../../lore/character-name';
import { type CheckupContext, quote } from '../checkup-context';
import type { Finding } from '../finding';

/** Finds a character filter that names a character or a tag that does not exist, as after a rename. */
export function unknownCharacters({ entry }: Candidate, { characters, rules, t }: CheckupContext): Finding[] {
  if (!characters) return [];
  const { names, tags, isExclude } = entry.characterFilter;
  const standsForOne = (file: string) =>
    rules.filtersByName && [...characters.names.values()].some((name) => isFileOfName(file, name));
  const unknown = translatedList(names.filter((file) => !characters.names.has(file) && !standsForOne(file)).map(quote));
  const messages: string[] = [];
  if (unknown) {
    messages.push(
      isExclude
        ? t`Its character filter excludes ${unknown}, but there is no such character. If they were renamed, the entry reaches them: choose them again.`
        : t`Its character filter is for ${unknown}, but there is no such character. If they were renamed, the entry misses them: choose them again.`,
    );
  }
  if (tags.some((tag) => !characters.tags.has(tag))) {
    messages.push(t`Its character filter names a tag that does not exist. Choose the tag again, or remove it.`);
  }
  return messages.map((message) => ({ code: 'unknown-character', uid: entry.uid, severity: 'warning', message }));
}
