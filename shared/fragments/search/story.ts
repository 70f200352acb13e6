// Chooses the passages for a turn of the story. Each sentence of the player's is searched for alone, so that neither a
// long reply nor the rest of the message can crowd out a question.
import { sortBy, sumBy, uniqBy, zip } from 'lodash-es';
import { isCommon, isEveryday } from '../../engine/forgiving/common-words';
import { refersBack } from './back-reference';
import type { Match, SharedTerm } from './match';
import { isWrittenAsName } from './name-terms';
import { type QueryTerm, weighQuery, withContext } from './query';
import type { SearchableText } from './searchable-text';
import { type Sentence, sentencesOf } from './sentences';
import type { StoryReason, StoryTurn } from './story-turn';
import { withCorrections, withRelatedWords } from './variants';
import { looksLikeName, withoutPossessive } from './words';

export interface StoryHit {
  readonly chunkId: number;
  readonly reason: StoryReason;
}

const MAX_SENTENCES = 5;
const HITS_PER_SENTENCE = 8;
const MAX_REASON_WORDS = 6;
const MAX_BORROWED_NAMES = 3;
/** Most unknown words of a story are right, and the shorter one is, the more others are one slip away from it. */
const MIN_CORRECTED_LENGTH = 6;
/** A word with less rarity than this is in about a quarter of all passages, as the small words of any language are. */
const MIN_RARITY = 1.4;
/** The share of the best match's score that another needs to enter with it. */
const RUNNER_UP_SHARE = 0.4;

/** A text may capitalise any word, as in "the Long Path", so a common word is a name only if the message says so too. */
function isSharedName({ term, isName: isNameThere, isCapitalised: isCapitalisedThere }: SharedTerm): boolean {
  if (isWrittenAsName(term)) return isCapitalisedThere;
  return isNameThere && !term.everyday && !isCommon(term.word.folded);
}

const hasName = ({ shared }: Match) => shared.some(isSharedName);

/** How much one shared word says that two texts have the same subject, where 1 is enough. */
function evidenceOfWord({ term: { word, everyday, rarityWeight } }: SharedTerm): number {
  if (everyday || rarityWeight < MIN_RARITY) return 0.05;
  if (word.unspaced) return 0.5;
  if (isEveryday(word.folded) || word.folded.length < 4) return 0.15;
  if (isCommon(word.folded)) return 0.3;
  // "The astrolabe" is a thing of the story, and "I murmur" is not.
  return word.afterArticle ? 0.9 : 0.45;
}

/** A question needs little more than that its words are there. Anything else needs a name, or words that are rare. */
function fits(match: Match, { asks }: Sentence): boolean {
  const { shared, phrases, coverage } = match;
  const evidence = sumBy(shared, evidenceOfWord) + 0.3 * phrases;
  const support = asks ? coverage + 0.15 * shared.length : 0.3 * coverage;
  return hasName(match) || evidence + support >= 1;
}

function hitOf({ chunkId, shared }: Match, from: StoryReason['from']): StoryHit {
  const terms = shared.map(({ term }) => term);
  const rarest = sortBy(terms, ({ rarityWeight }) => -rarityWeight).slice(0, MAX_REASON_WORDS);
  const words = terms
    .filter((term) => rarest.includes(term))
    .map(({ word, term }) => (word.unspaced ? term : withoutPossessive(word)));
  return { chunkId, reason: { from, words } };
}

/** The names in a text that the revealed text has too, without those of the speakers. */
function knownNames(text: string, { speakers }: StoryTurn, open: SearchableText): QueryTerm[] {
  const present = new Set(weighQuery(speakers.join('\n')).map(({ term }) => term));
  return weighQuery(text).filter((one) => isWrittenAsName(one) && !present.has(one.term) && open.has(one.term));
}

function matchesOf(sentence: Sentence, turn: StoryTurn, open: SearchableText): Match[] {
  const own = withCorrections(sentence.subject, open, MIN_CORRECTED_LENGTH);
  if (!sentence.asks) return open.match(own, HITS_PER_SENTENCE).filter((match) => fits(match, sentence));
  const before = refersBack(sentence.text) ? `${turn.reply}\n${turn.query.slice(0, sentence.start)}` : '';
  const query = withContext(withRelatedWords(own), knownNames(before, turn, open).slice(-MAX_BORROWED_NAMES));
  // "Same again?" has the form of a question, and no subject.
  if (query.length < 2 && query.every(({ everyday, word }) => everyday && !word.afterArticle)) return [];
  const matches = open.match(query, HITS_PER_SENTENCE);
  // The answer often stands near the passage that has the question's words, so the rest of that fragment needs less.
  const fitting = new Set(matches.filter((match) => fits(match, sentence)).map(({ fragmentId }) => fragmentId));
  const needed = RUNNER_UP_SHARE * (matches[0]?.score ?? 0);
  return matches.filter(
    ({ fragmentId, score, shared }) => fitting.has(fragmentId) && shared.length > 0 && score >= needed,
  );
}

/** Questions lead, then sentences with a name, then those with rare words. Among equals the later one does. */
function hitsOfPlayer(turn: StoryTurn, open: SearchableText): StoryHit[] {
  const sentences = sortBy(
    sentencesOf(turn.query).reverse(),
    ({ asks }) => !asks,
    ({ subject }) => !subject.some(isWrittenAsName),
    ({ subject }) => subject.every(({ word }) => isCommon(word.folded)),
  );
  const lists = sentences.slice(0, MAX_SENTENCES).map((sentence) => matchesOf(sentence, turn, open));
  return zip(...lists).flatMap((round) => round.flatMap((match) => (match ? hitOf(match, 'player') : [])));
}

/** A reply shares many words with any text by chance, so it brings one passage at most, and only by a name. */
function hitsOfReply(turn: StoryTurn, open: SearchableText): StoryHit[] {
  const names = knownNames(turn.reply, turn, open);
  // In "Frost lay on the path", the capital is only the sentence's.
  const isSure = ({ shared }: Match) => shared.some((one) => looksLikeName(one.term.word) && isSharedName(one));
  const named = open.match(names, 1).find(isSure);
  return named ? [hitOf(named, 'reply')] : [];
}

/** Best first, with all that the player's words bring before what the reply does. */
export function storyHits(turn: StoryTurn, open: SearchableText): StoryHit[] {
  return uniqBy([...hitsOfPlayer(turn, open), ...hitsOfReply(turn, open)], 'chunkId');
}
