import { type Entry, entryTitle } from '../../lore/entry';
import type { Proposal, SourceMessage } from '../change';
import { PLACEHOLDER } from '../entities/keywords';
import type { KnownEntry } from '../entities/known-entries';
import { plainWords } from '../entities/words';
import { GENERATED_LIMITS } from '../limits';
import { asText } from '../model/reply-text';
import { findQuote } from '../strike/find-quote';
import { sentenceChecksums } from '../strike/sentences';

/** What a model reports about a subject that already has an entry. */
interface Report {
  readonly content: string;
  /** The model's quotations of what is no longer true. */
  readonly outdated?: readonly string[];
  readonly aliases: readonly string[];
}

/** The `outdated` field of a reply as a list, without the zero-width spaces that disarmed the entry's macros. */
export function quotationsIn(outdated: unknown): string[] {
  return [outdated].flat().map((quote) => asText(quote).replaceAll('\u200b', ''));
}

/** Turns a model's report into an amendment of the entry, or `undefined` if the entry already says all of it. */
export function amendmentOf(
  { book, entry }: KnownEntry,
  report: Report,
  source: SourceMessage | null,
): Proposal | undefined {
  const addition = newSentences(report.content, entry);
  const outdated = [...new Set(report.outdated?.flatMap((quotation) => findQuoted(quotation, entry)))];
  if (addition === '' && outdated.length === 0) return undefined;
  const title = entryTitle(entry).slice(0, GENERATED_LIMITS.title);
  const seen = outdated.length > 0 ? sentenceChecksums(entry.content) : undefined;
  return {
    kind: 'amend',
    target: { book, uid: entry.uid },
    amendment: { title, addition, outdated, seen, aliases: report.aliases },
    source,
  };
}

/** Unlike `sentencesIn`, this keeps the space after each sentence, so that joining them gives the text again. */
function spacedSentences(text: string): string[] {
  return [...new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(text)].map(({ segment }) => segment);
}

/** The text without the sentences that the entry already has: models like to write the whole entry out again. */
function newSentences(text: string, entry: Entry): string {
  const said = new Set(spacedSentences(entry.content).map(plainWords));
  // A blank line has no words, and may stand between two new sentences.
  said.delete('');
  return spacedSentences(text)
    .filter((sentence) => !said.has(plainWords(sentence)))
    .join('')
    .trim();
}

/** Finds the entry's exact text for a quotation. Models change case and punctuation, and run sentences together. */
function findQuoted(quotation: string, { content }: Entry): string[] {
  if (PLACEHOLDER.test(plainWords(quotation))) return [];
  if (content.includes(quotation) && findQuote(content, quotation)) return [quotation];
  const quoted = new Set(spacedSentences(quotation).map(plainWords));
  quoted.delete('');
  const whole = spacedSentences(content).flatMap((sentence) =>
    quoted.has(plainWords(sentence)) ? [sentence.trim()] : [],
  );
  const part = whole.length === 0 && findQuote(content, quotation);
  return part ? [content.slice(part.start, part.end)] : whole;
}
