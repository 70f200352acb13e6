/** A string is shown as it is, so it is the place for a user's text. A message is translated in its turn. */
export type MessageValue = string | number | Translatable;

/**
 * Words for the user that are not in any language yet. It is plain data, so the core can hand it to the page, which alone
 * knows the user's language.
 */
export interface Translatable {
  /** The key in SillyTavern's dictionary: English, with each value's number in that value's place. */
  readonly template: string;
  readonly values: readonly MessageValue[];
}

/** A template tag that makes a message. As with the page's `t`, a singular and its plural are two templates. */
export function msg(strings: TemplateStringsArray, ...values: readonly MessageValue[]): Translatable {
  return { template: strings.reduce((start, part, index) => `${start}\${${index - 1}}${part}`), values };
}

/** A message of text that is translated already, or that is not ours: another program's error, or a file's name. */
export const verbatim = (text: string): Translatable => msg`${text}`;

/** Parts a few items with the language's comma. */
export function commaList(items: readonly MessageValue[]): MessageValue {
  return items.length === 0 ? '' : items.reduce((list, item) => msg`${list}, ${item}`);
}

type Dictionary = (template: string) => string;

function render(value: MessageValue, dictionary: Dictionary): string {
  if (typeof value !== 'object') return String(value);
  return dictionary(value.template).replace(/\$\{(\d+)\}/g, (placeholder, index: string) =>
    render(value.values[Number(index)] ?? placeholder, dictionary),
  );
}

const ENGLISH: Dictionary = (template) => template;
let usersDictionary = ENGLISH;

/** The page calls this as it starts. The plugin and the page's worker never do, so they stay with English. */
export function setDictionary(dictionary: Dictionary): void {
  usersDictionary = dictionary;
}

/** For programs, logs and models. */
export const inEnglish = (message: MessageValue): string => render(message, ENGLISH);

/** For the screen. */
export const translated = (message: MessageValue): string => render(message, usersDictionary);

/** Names in a row for the screen, parted by the language's comma. Keys keep the plain comma that they are typed with. */
export const translatedList = (names: readonly string[]): string => names.join(translated(commaList(['', ''])));
