import { memoize } from 'lodash-es';
import { dateFit, datesIn } from './dates';
import { asksAboutThePast } from './questions';
import type { IndexedPassage, StoryIndex } from './story-index';
import { bestFirst, storyScorer, withFeedback, withNeighbours } from './story-scores';
import { indexTerms } from './terms';
import { SUBJECT_EVIDENCE, type Topic, type TopicWord, weightedTerms } from './topic';

/** Why a passage came. */
export type Reason =
  | { readonly why: 'words'; readonly words: readonly string[] }
  | { readonly why: 'pinned' | 'date' | 'similar' | 'nearby' };

export interface PassageRanking {
  /** The passages that bear on the topic, best first. */
  passages(): Iterable<IndexedPassage>;
  /** Those among them that bear only on the message before it. */
  readonly forContext: ReadonlySet<IndexedPassage>;
  reasonFor(passage: IndexedPassage): Reason;
}

const BONUS = { date: 0.6, similar: 1 };
const NAMED_SPEAKER_FACTOR = 2.8;
/** A message that asks about the past gets whatever comes near it. Any other gets only passages with strong evidence. */
const MIN_SCORE_IF_ASKED = 0.08;
const MIN_EVIDENCE = 0.65;

/** Ranks the story's passages for a topic. `similar` has the checksums of those that an embedding source found. */
export function rankPassages(
  index: StoryIndex,
  topic: Topic,
  similar: ReadonlySet<number> = new Set(),
): PassageRanking {
  const passages = [...index.passages];
  const { words, context, named } = withoutSpeakers(index, topic);
  const scoresOf = storyScorer(index, topic.messages);
  const scores = withNeighbours(withFeedback(weightedTerms([...context, ...words]), scoresOf, passages), passages);
  const dates = datesIn(topic.text);
  const fitOf = memoize((day?: string) => Math.max(0, ...dates.map((date) => (day ? dateFit(day, date) : 0))));

  const isAsked = asksAboutThePast(topic.text);
  const evidence = isAsked ? scores : scoresOf(weightedTerms(words, 'evidence'), 'coverage');
  const needed = isAsked ? MIN_SCORE_IF_ASKED : MIN_EVIDENCE;
  const contextEvidence = scoresOf(weightedTerms(context, 'evidence'), 'coverage');
  const forContext = new Set<IndexedPassage>();
  for (let at = 0; at < passages.length; at++) {
    const passage = passages[at] as IndexedPassage;
    let bonus = similar.size > 0 && similar.has(passage.checksum) ? BONUS.similar : 0;
    if (dates.length > 0) bonus += BONUS.date * fitOf(passage.message.day);
    const bears = bonus > 0 || (evidence[at] as number) >= needed;
    const isForContext = !bears && (contextEvidence[at] as number) >= MIN_EVIDENCE;
    if (isForContext) forContext.add(passage);
    const speaker = named.size > 0 && named.has(passage.message.indexed.name) ? NAMED_SPEAKER_FACTOR : 1;
    scores[at] = bears || isForContext ? ((scores[at] as number) + bonus) * speaker * passage.worth : 0;
  }

  const order = bestFirst(scores);
  return {
    *passages() {
      for (const at of order()) yield passages[at] as IndexedPassage;
    },
    forContext,
    reasonFor(passage) {
      const shared = sharedWords(index, passage, forContext.has(passage) ? context : words);
      // Everyday words alone would not have brought it, so they are the last reason to give.
      if (!shared.some(({ evidence }) => evidence >= SUBJECT_EVIDENCE)) {
        if (similar.has(passage.checksum)) return { why: 'similar' };
        if (fitOf(passage.message.day) > 0) return { why: 'date' };
      }
      return shared.length > 0 ? { why: 'words', words: shared.map(({ written }) => written) } : { why: 'nearby' };
    },
  };
}

/** A speaker's name says whose messages are meant. As a word it would find mostly the messages that address them. */
function withoutSpeakers({ speakers }: StoryIndex, topic: Topic) {
  const said = new Set(topic.words.map(({ term }) => term));
  const names = [...speakers].map((name) => ({ name, terms: indexTerms(name) }));
  // "Lighthouse Keeper" is named only in full, so that "lighthouse" stays a word.
  const named = names.filter(({ terms }) => terms.length > 0 && terms.every((term) => said.has(term)));
  const nameTerms = new Set(
    [...named, ...names.filter(({ terms }) => terms.length === 1)].flatMap(({ terms }) => terms),
  );
  const isWord = ({ term }: TopicWord) => !nameTerms.has(term);
  return {
    words: topic.words.filter(isWord),
    context: topic.context.filter(isWord),
    named: new Set(named.map(({ name }) => name)),
  };
}

const WORDS_NAMED = 3;

/** The words that the passage has, those with the most evidence first. */
function sharedWords({ texts }: StoryIndex, { text }: IndexedPassage, words: readonly TopicWord[]): TopicWord[] {
  const terms = new Set(indexTerms(text));
  const worth = ({ term, evidence }: TopicWord) => evidence * texts.rarity(term);
  return words
    .filter(({ term, evidence }) => evidence > 0 && terms.has(term))
    .sort((one, other) => worth(other) - worth(one))
    .filter(({ written }, at, all) => !all.slice(0, at).some((better) => better.written.includes(written)))
    .slice(0, WORDS_NAMED);
}
