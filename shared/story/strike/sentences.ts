import { checksumOf } from '../../text/checksum';
import { plainWords } from '../entities/words';

/** A part of a text, from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The source of a pattern for a sentence's final punctuation, without the quotes or brackets that may follow it. */
export const STOP = String.raw`(?:(?<!\b(?:Mr|Mrs|Ms|Dr|St|vs|e\.g|i\.e))[.!?…]+(?=["'”’)\]*_]*(?:\s|$))|[。！？]+)`;

const SENTENCE = new RegExp(String.raw`\S.*?(?:${STOP}["'”’)\]*_」』）]*|(?<=\S)(?=[^\S\r\n]*$))`, 'gm');

/** A text's sentences. The end of a line ends one too, since many entries are lists. */
export function sentencesIn(text: string): (Span & { readonly text: string })[] {
  return [...text.matchAll(SENTENCE)].map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}

/** Identifies a sentence by its words alone. */
export function sentenceChecksum(sentence: string): number {
  return checksumOf(plainWords(sentence));
}

export function sentenceChecksums(text: string): number[] {
  return sentencesIn(text).map((sentence) => sentenceChecksum(sentence.text));
}
