import { isCommon, isEveryday } from '../../engine/forgiving/common-words';
import { ingForms, isGivenName } from '../../engine/forgiving/word-classes';
import type { Candidate } from '../../engine/indexed-book';
import { translatedList } from '../../errors/message';
import { type CheckupContext, quote } from '../checkup-context';
import { filterRequiresKeys, isConditional } from '../entry-traits';
import { type Finding, fixOf } from '../finding';
import { isInEveryMessage } from './common-keys';

const isCapitalized = (word: string): boolean => word !== word.toLowerCase();

/** Nouns and adjectives that stories use all the time. The word list does not rank its most frequent class. */
const STOCK_WORDS = new Set(
  `bad big black body boy child city dark day door eye family father friend friends girl good great heart home house
  life little man money mother new night old people red room thing town voice way white woman world year young`.split(
    /\s+/,
  ),
);

/** A frequent word with one meaning, such as `boat`, makes a good key. One that is also a verb or a name does not. */
function hasOtherUses(key: string): boolean {
  const word = key.toLowerCase();
  if (isGivenName(word) && (isCapitalized(key) || isEveryday(word))) return true;
  // A capital marks a name, which clashes with rarer words than a topic does.
  const isFrequent = isCapitalized(key) ? isCommon(word) : isEveryday(word);
  return isFrequent && (STOCK_WORDS.has(word) || ingForms(word).some(isCommon));
}

/** Finds a key that is an everyday English word, and so fires in sentences that are about something else. */
export function everydayKeys(candidate: Candidate, context: CheckupContext): Finding[] {
  const { entry } = candidate;
  const { t } = context;
  if (filterRequiresKeys(entry) || isConditional(candidate) || context.scansNothing(candidate)) return [];
  const keys = entry.key.map((key) => key.trim());
  const tellsNamesApart = context.keyRule(candidate).caseSensitive || context.forgiving;
  const everyday = keys.filter((key) => !(tellsNamesApart && isCapitalized(key)) && hasOtherUses(key));
  if (everyday.length === 0 || everyday.some((key) => isInEveryMessage(key, candidate, context))) return [];

  const listed = translatedList(everyday.map(quote));
  const problem =
    everyday.length === 1
      ? t`The key ${listed} is an everyday word, so it also fires where the story means something else.`
      : t`The keys ${listed} are everyday words, so they also fire where the story means something else.`;
  const hasName = everyday.some((key) => isCapitalized(key) && isGivenName(key.toLowerCase()));
  const advice = everyday.some(isCapitalized)
    ? t`Forgiving matching, in the Settings tab, tells most such uses apart.`
    : t`A phrase or a filter would narrow it.`;
  // Matching case would make the lower-case keys miss at the start of a sentence.
  const fix =
    hasName && keys.every(isCapitalized) ? fixOf(t`Match letter case`, entry, { caseSensitive: true }) : undefined;
  return [
    {
      code: 'everyday-key',
      uid: entry.uid,
      severity: hasName ? 'warning' : 'note',
      message: `${problem} ${advice}`,
      fix,
    },
  ];
}
