import { uniqBy } from 'lodash-es';
import { KEYWORDS } from '../limits';
import { plainWords, UNSPACED_SCRIPT } from './words';

/** Words that would activate an entry on nearly every message, or that name a kind of thing and not a subject. */
const USELESS = new Set(
  `a an and are as at be but by for from had has have he her him his i if in into is it its me my no none not of on or
  our she so that the their them then there they this to us was we were what when who with yes you your
  character npc person location place item thing faction lore entry keyword keywords story user char etc`.split(/\s+/),
);

/** Matches what a model writes when it has nothing to list. Test it against `plainWords`. */
export const PLACEHOLDER = /^(?:none|nothing|n a|null|unknown|not applicable|)$/;

/** The distinct, usable keywords, in order. Regexes and macros are dropped, so that a model's text never runs. */
export function usefulKeywords(candidates: readonly string[]): string[] {
  return uniqBy(candidates.filter(isUseful), plainWords);
}

/** Each alias becomes a key, so a long list of them would crowd out the keywords. */
const MAX_ALIASES = 6;

export function usefulAliases(candidates: readonly string[]): string[] {
  return usefulKeywords(candidates).slice(0, MAX_ALIASES);
}

function isUseful(keyword: string): boolean {
  const words = plainWords(keyword);
  if (keyword.length > KEYWORDS.maxLength || PLACEHOLDER.test(words) || /^\/|[{}<>]/.test(keyword)) return false;
  if (words.length < 2 && !UNSPACED_SCRIPT.test(words)) return false;
  return words.split(' ').some((word) => !USELESS.has(word));
}
