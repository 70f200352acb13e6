import { SUBJECT_EVIDENCE, wordsToFind } from './topic';

const SENTENCE = /[^.!?。！？\n]+[?？]?/g;
const REMEMBERS = /\b(?:remember|recall|remind|tell (?:me|us))\b|记得|記得|覚え/i;
/** "How are you?" and "Shall we go?" are questions too, but ask for nothing that was said before. */
const ASKS_FOR_FACT =
  /\b(?:what|when|where|who|whose|which|why|did|how (?:many|much|long|often|do|does|was|were|has|have))\b.*\?|[什哪谁誰何]|どこ|いつ/i;

/** Whether a text asks for something that earlier messages may tell. */
export function asksAboutThePast(text: string): boolean {
  return (text.match(SENTENCE) ?? []).some((sentence) => {
    const asksForFact = REMEMBERS.test(sentence) || ASKS_FOR_FACT.test(sentence);
    if (!asksForFact && !/[?？]$/.test(sentence)) return false;
    const subjects = wordsToFind(sentence).filter(({ evidence }) => evidence > 0.2);
    // In any other language, a question is known only by its mark and by having a subject.
    return asksForFact
      ? subjects.length > 0
      : subjects.filter(({ evidence }) => evidence >= SUBJECT_EVIDENCE).length > 1;
  });
}
