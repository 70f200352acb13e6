import { EVERYDAY_WORDS, FRAMING_WORDS } from '../fragments/search/english';
import { PARTICLE } from '../fragments/search/query';
import { type Term, termsOf } from '../fragments/search/terms';
import { looksLikeName } from '../fragments/search/words';
import type { Message } from '../lore/message';
import { messagePassages } from './message-passages';
import { termOfWord } from './terms';
import type { WeightedTerms } from './text-index';

export interface TopicWord {
  readonly term: string;
  readonly written: string;
  /** What it counts for in the ranking. */
  readonly weight: number;
  /** What it counts for in deciding whether a passage bears on the topic at all: much for a name, little for "look". */
  readonly evidence: number;
}

/** What the next reply is about, as words to look for. */
export interface Topic {
  /** The messages that were read for it. */
  readonly messages: readonly Message[];
  /** The text that the reply answers, and its words. */
  readonly text: string;
  readonly words: readonly TopicWord[];
  /** The words of the message before, lightly weighted, or a long reply would drown a short question. */
  readonly context: readonly TopicWord[];
}

/** The least `evidence` of a word that says what a text is about. */
export const SUBJECT_EVIDENCE = 0.5;

const CHARACTERS_READ = 4000;
/** In a group, the user's message still leads the topic after this many members have replied to it. */
const REPLIES_TO_A_MESSAGE = 3;
const CONTEXT = { weight: 0.1, evidence: 0.5, fullUpToWords: 10 };

const SMALL_TALK = `absolutely actually afternoon agree alright awesome bit bye certainly chuckle cool definitely
  exactly fun goodbye goodnight grin guess ha haha heh hello hey hi hm hmm huh later lol lovely nah nope obviously oops
  probably really recall remind seriously shrug sigh sorry tired tonight totally ugh uh um weather welcome wow yeah yep
  今天 今日 谢谢 早上 晚上 晚安 天气 天気 元気 记得`;
const EVERYDAY = new Set([...EVERYDAY_WORDS, ...FRAMING_WORDS, ...SMALL_TALK.split(/\s+/)].map(termOfWord));

function weighWord({ word }: Term): TopicWord {
  const term = termOfWord(word.text);
  const [weight, evidence] = EVERYDAY.has(term) ? [0.8, 0.2] : [1, 1];
  return { term, written: word.text, weight, evidence: looksLikeName(word) ? evidence * 1.8 : evidence };
}

/** A pair of characters is usually a word. One alone may be too, but is more often a part of another. */
function weighCharacters({ term, word }: Term): TopicWord {
  const isPair = term !== word.folded;
  const found = { term, written: term };
  if (PARTICLE.test(term) || EVERYDAY.has(term)) return { ...found, weight: isPair ? 0.1 : 0, evidence: 0 };
  return { ...found, weight: isPair ? 0.7 : 0.3, evidence: isPair ? 0.7 : 0.25 };
}

/** The words of a text that are worth looking for, each once. Its weights are tuned on chats, and `weighQuery`'s on documents. */
export function wordsToFind(text: string): TopicWord[] {
  const byTerm = new Map<string, TopicWord>();
  for (const found of termsOf(text)) {
    const word = found.word.unspaced ? weighCharacters(found) : weighWord(found);
    if (word.term && word.weight > 0 && word.evidence > (byTerm.get(word.term)?.evidence ?? -1))
      byTerm.set(word.term, word);
  }
  return [...byTerm.values()];
}

const textOf = (messages: readonly Message[]): string =>
  messages.flatMap(({ mes }) => messagePassages(mes).join('\n').slice(-CHARACTERS_READ)).join('\n');

export function presentTopic(chat: readonly Message[]): Topic {
  const recent: Message[] = [];
  for (let at = chat.length - 1; at >= 0 && recent.length <= REPLIES_TO_A_MESSAGE; at--) {
    if (!chat[at]?.is_system) recent.push(chat[at] as Message);
  }
  const leading = recent.filter((message, at) => at === 0 || message === recent.find(({ is_user }) => is_user));
  const before = recent.slice(1, 2).filter((message) => !leading.includes(message));
  const text = textOf(leading);
  const subjects = wordsToFind(textOf(before)).filter(({ evidence }) => evidence >= SUBJECT_EVIDENCE);
  const share = Math.min(1, Math.sqrt(CONTEXT.fullUpToWords / subjects.length));
  const context = subjects.map((word) => ({
    ...word,
    weight: word.weight * share * CONTEXT.weight,
    evidence: word.evidence * share * CONTEXT.evidence,
  }));
  return { messages: [...leading, ...before], text, words: wordsToFind(text), context };
}

/** Where two words have one term, the later one counts. */
export const weightedTerms = (words: readonly TopicWord[], by: 'weight' | 'evidence' = 'weight'): WeightedTerms =>
  new Map(words.flatMap((word) => (word[by] > 0 ? [[word.term, word[by]]] : [])));
