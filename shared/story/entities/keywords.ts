import { uniqBy } from 'lodash-es';
import { KEYWORDS } from '../limits';
import { plainWords, UNSPACED_SCRIPT } from './words';

/** Words that would fire an entry on nearly every message, or that say what kind of thing it is and not which. */
const USELESS = new Set(
  `a an and are as at be but by for from had has have he her him his i if in into is it its me my no none not of on or
  our she so that the their them then there they this to us was we were what when who with yes you your
  character npc person location place item thing faction lore entry keyword keywords story user char etc`.split(/\s+/),
);

/** What a model writes where it has nothing to list, as `plainWords`. */
export const PLACEHOLDER = /^(?:none|nothing|n a|null|unknown|not applicable|)$/;

/** Each once, in the order given. A pattern or a macro is left out: a model's words must stay words. */
export function usefulKeywords(candidates: readonly string[]): string[] {
  return uniqBy(candidates.filter(isUseful), plainWords);
}

/** Each becomes a key, so a long list of them would crowd the keywords out. */
const MOST_ALIASES = 6;

export function usefulAliases(candidates: readonly string[]): string[] {
  return usefulKeywords(candidates).slice(0, MOST_ALIASES);
}

function isUseful(keyword: string): boolean {
  const words = plainWords(keyword);
  if (keyword.length > KEYWORDS.longest || PLACEHOLDER.test(words) || /^\/|[{}<>]/.test(keyword)) return false;
  if (words.length < 2 && !UNSPACED_SCRIPT.test(words)) return false;
  return words.split(' ').some((word) => !USELESS.has(word));
}
