import type { Entry } from '../lore/entry';
import { type Amendment, type ChangeContent, changeText } from './change';
import { plainWords } from './entities/words';
import { cutOut } from './strike/cut-out';
import { findQuote, followQuote } from './strike/find-quote';
import { sentencesIn } from './strike/sentences';

/** An amendment that strikes out text which the author has since rewritten beyond recognition. */
export interface Misfit {
  readonly amendment: Amendment;
  /** The struck sentences that cannot be found. */
  readonly lost: readonly string[];
}

export interface Amended<AnEntry> {
  readonly entry: AnEntry;
  /** The first amendment that does not fit. It and all later ones are left out of `entry`. */
  readonly misfit?: Misfit;
}

/**
 * Applies amendments in order: removes the outdated text, appends the addition and adds the aliases as keys. It stops
 * at one that does not fit, since the entry might otherwise say both the old and the new.
 *
 * `related` are the entry's other changes, in effect or not. A quote of their text is not missed when it is absent.
 *
 * A locked entry is returned as it is, so changes that were accepted before it was locked stop applying too.
 */
export function amend<AnEntry extends Entry>(
  stored: AnEntry,
  amendments: readonly Amendment[],
  related: readonly ChangeContent[] = [],
): Amended<AnEntry> {
  if (stored.locked) return { entry: stored };
  let entry = stored;
  const accounted = [
    stored.content,
    ...related.flatMap((change) => (change.kind === 'amend' ? changeText(change) : [])),
  ];
  for (const amendment of amendments) {
    const { addition, outdated, aliases } = amendment;
    const { text, lost } = hasLines(stored.content, addition)
      ? strikeAgain(entry.content, amendment)
      : strike(entry.content, amendment, accounted.join('\n'));
    if (lost.length > 0) return { entry, misfit: { amendment, lost } };
    accounted.push(addition, ...outdated);
    const keys = new Set(entry.key.map(plainWords));
    const added = aliases.filter((alias) => !keys.has(plainWords(alias)));
    entry = {
      ...entry,
      content: [text.trimEnd(), addition].filter((part) => part !== '').join('\n'),
      key: added.length > 0 ? [...entry.key, ...added] : entry.key,
    };
  }
  return { entry };
}

const hasLines = (text: string, lines: string) => lines !== '' && `\n${text}\n`.includes(`\n${lines}\n`);

/**
 * For an entry that already has the addition, as it does while a promotion to a World Info file is half done. The
 * addition is taken out, so that it stands there once, and a quote that is gone is not missed.
 */
function strikeAgain(content: string, { addition, outdated }: Amendment): { text: string; lost: string[] } {
  let text = `\n${content}\n`.replace(`\n${addition}\n`, '\n').slice(1, -1);
  for (const quote of outdated) {
    const span = findQuote(text, quote);
    if (span) text = cutOut(text, span);
  }
  return { text, lost: [] };
}

/** Quotes that are found as they are go first, so that an edited one is looked for only among the other sentences. */
function strike(content: string, amendment: Amendment, accounted: string): { text: string; lost: string[] } {
  let text = content;
  const cutIfFound = (quote: string) => {
    const span = findQuote(text, quote);
    if (span) text = cutOut(text, span);
    return span !== undefined;
  };
  const missing = amendment.outdated
    .filter((quote) => !cutIfFound(quote))
    .flatMap((quote) => sentencesIn(quote).map((sentence) => sentence.text))
    .filter((sentence) => !cutIfFound(sentence) && !findQuote(accounted, sentence));

  const lost: string[] = [];
  for (const sentence of missing) {
    const found = followQuote(text, sentence, amendment);
    if (found === 'lost') lost.push(sentence);
    else if (found !== 'deleted') text = cutOut(text, found);
  }
  return { text, lost };
}

export function amendmentsOf(changes: readonly ChangeContent[]): Amendment[] {
  return changes.flatMap((change) => (change.kind === 'amend' ? [change.amendment] : []));
}
