import { partition, uniq } from 'lodash-es';
import { msg, type Translatable } from '../../errors/message';
import type { EntryFields } from '../../lore/entry';
import { quoted } from '../import-warnings';
import { keyText } from '../mapping/value-readers';
import { bare } from './lines';

export type ListedEntry = Partial<EntryFields> & Pick<EntryFields, 'title_memo' | 'key' | 'content'>;

export interface Listing {
  readonly entries: readonly ListedEntry[];
  /** What the user should know before adding them: lines that belong to no entry, or an import's warnings. */
  readonly notes: readonly Translatable[];
}

/** The items of a list that commas or semicolons separate. Commas inside a pattern key are kept. */
export function listIn(text: string): string[] {
  const items = keyText.read(text.trim().replace(/^\[(?!")(.*)\]$/, '$1'), () => {}) ?? [];
  return uniq(
    items.flatMap((item) =>
      item.startsWith('/') ? item : item.split(/[;；，、]/).flatMap((part) => bare(part) || []),
    ),
  );
}

/** A name without its marks, and without a number such as `Entry 3:` before it. */
export const titleIn = (name: string): string => bare(name).replace(/^entry\s*#?\d+\s*(?:[:.–—-]\s*|$)/i, '');

const ALIAS_LABEL = /^(?:a\.?k\.?a\.?|also(?: known as| called)?|alias(?:es)?|keys?|keywords?)[:\s]\s*/i;

const namesIn = (text: string): string[] => listIn(text.replaceAll(' / ', ', '));

/** Whether words in brackets say something about a name, as `42`, `Level 3` and `she/her` do, and are no name for it. */
const describes = (words: string, name: string): boolean =>
  /\p{N}|[:：]/u.test(words) || (/\p{Lu}/u.test(name) && /\p{Ll}/u.test(words) && !/\p{Lu}/u.test(words));

/**
 * The title and keys in a name such as `Mara Voss (Mara, the Ferrywoman)` or `ferry, boat`. A description, as in
 * `Odo (human, deceased)`, stays in the title: as a key it would fire on every human.
 */
export function named(name: string): Pick<ListedEntry, 'title_memo' | 'key'> {
  const plain = titleIn(name);
  const [, main = plain, brackets = ''] = /^([^(（/]+)[(（]([^()（）]+)[)）]$/.exec(plain) ?? [];
  const [descriptions, aliases] = partition(
    namesIn(brackets.replace(ALIAS_LABEL, '')),
    (words) => !ALIAS_LABEL.test(brackets) && describes(words, main),
  );
  const key = uniq([...namesIn(main), ...aliases]);
  const [title = ''] = key;
  return { title_memo: descriptions.length > 0 ? `${title} (${descriptions.join(', ')})` : title, key };
}

const FIELD_LABELS = {
  title: /^(?:title|name|entry name|entry title|memo|comment|标题|名称)$/i,
  keys: /^(?:(?:primary )?key(?:word)?s?|triggers?|trigger (?:key)?words?|aliases|(?:主要)?关键[字词]|触发词|别名)$/i,
  filter: /^(?:secondary key(?:word)?s?|optional filter|次要关键[字词]|可选过滤器)$/i,
  content: /^(?:content|text|entry|description|lore|内容|描述)$/i,
  folder: /^(?:folder|category|文件夹|分类)$/i,
  tags: /^(?:tags|标签)$/i,
};
export type Field = keyof typeof FIELD_LABELS;
const FIELDS = Object.keys(FIELD_LABELS) as Field[];

export const fieldNamed = (label: string): Field | undefined => FIELDS.find((field) => FIELD_LABELS[field].test(label));

/** An entry from the texts of its fields. Without keys of its own, it gets those in its title. */
export function fromFields({
  title = '',
  keys,
  filter,
  content = '',
  folder,
  tags,
}: Partial<Record<Field, string>>): ListedEntry {
  const key = listIn(keys ?? '');
  return {
    ...(key.length > 0 ? { title_memo: titleIn(title), key } : named(title)),
    content: content.trim(),
    ...(filter && { optional_filter: listIn(filter), selective: true }),
    ...(folder && { folder: bare(folder) }),
    ...(tags && { tags: listIn(tags) }),
  };
}

export const passedOver = (line: string): Translatable => msg`Passed over: ${quoted(line)}`;
