import { PLAIN_FORMS } from './english';

/** One syllable with a short vowel, after which a silent e tells "hope" from "hop". */
const SHORT_SYLLABLE = /^[^aeiou]*[aeiouy][^aeiouwxy]$/;

function withoutPlural(word: string): string {
  return word.replace(/(?<=..)ies$/, 'y').replace(/(?<=..[^sui])s$/, '');
}

function withoutTense(word: string): string {
  if (word.endsWith('eed')) return /[aeiou].*eed$|^freed$/.test(word) ? word.slice(0, -1) : word;
  const root = word.replace(/ied$/, 'yed').match(/^(.*[aeiouy].*)(?:ed|ing)$/)?.[1];
  if (root === undefined || root.length < 2) return word;
  if (/..([^aeioulsfz])\1$/.test(root)) return root.slice(0, -1);
  return SHORT_SYLLABLE.test(root) ? `${root}e` : root;
}

const DERIVED = /(?<=.{4})(?:fully|ful|ness|ment|ously|ous|ly|ance|ence|(?<=[st])ion)$/;

/**
 * What the forms of an English word have in common: "gives", "giving" and "gave" share a stem.
 * SQLite's Porter tokenizer knows no irregular forms, and cannot be asked for the stems that ranking needs.
 * The search index holds these stems, so a change here needs a migration that rebuilds it.
 */
export function stem(folded: string): string {
  if (!/^[a-z]{3,}$/.test(folded)) return folded;
  const root = withoutTense(withoutPlural(PLAIN_FORMS.get(folded) ?? folded)).replace(DERIVED, '');
  const bare = root.endsWith('e') && !SHORT_SYLLABLE.test(root.slice(0, -1)) ? root.replace(/(?<=...)e$/, '') : root;
  return bare.replace(/(?<=..)y$/, 'i').replace(/(?<=....l)l$/, '');
}
