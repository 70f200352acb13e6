import { type Entry, entryTitle } from '../../lore/entry';
import type { Proposal, SourceMessage } from '../change';
import { PLACEHOLDER } from '../entities/keywords';
import type { KnownEntry } from '../entities/known-entries';
import { plainWords } from '../entities/words';
import { GENERATED_LIMITS } from '../limits';

/** What a model says of a subject that has an entry. */
interface News {
  readonly content: string;
  /** Its quotations of what is no longer true. */
  readonly outdated?: readonly string[];
  readonly aliases: readonly string[];
}

/** `undefined` if the entry says it all already. */
export function amendmentOf(
  { book, entry }: KnownEntry,
  news: News,
  source: SourceMessage | null,
): Proposal | undefined {
  const addition = newSentences(news.content, entry);
  const outdated = [...new Set(news.outdated?.flatMap((quotation) => passagesQuoted(quotation, entry)))];
  if (addition === '' && outdated.length === 0) return undefined;
  const title = entryTitle(entry).slice(0, GENERATED_LIMITS.title);
  return {
    kind: 'amend',
    target: { book, uid: entry.uid },
    amendment: { title, addition, outdated, aliases: news.aliases },
    source,
  };
}

function sentencesOf(text: string): string[] {
  return [...new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(text)].map(({ segment }) => segment);
}

/** The text without the sentences that the entry already has: models like to write the whole entry out again. */
function newSentences(text: string, entry: Entry): string {
  const said = new Set(sentencesOf(entry.content).map(plainWords));
  // A blank line has no words, and may stand between two new sentences.
  said.delete('');
  return sentencesOf(text)
    .filter((sentence) => !said.has(plainWords(sentence)))
    .join('')
    .trim();
}

/** The entry's own words for a quotation, in which models tidy case and punctuation, and run sentences together. */
function passagesQuoted(quotation: string, { content }: Entry): string[] {
  if (PLACEHOLDER.test(plainWords(quotation))) return [];
  if (content.includes(quotation)) return [quotation];
  const quoted = new Set(sentencesOf(quotation).map(plainWords));
  quoted.delete('');
  return sentencesOf(content).flatMap((sentence) => (quoted.has(plainWords(sentence)) ? [sentence.trim()] : []));
}
