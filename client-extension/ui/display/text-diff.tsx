import { diffArrays, diffWordsWithSpace } from 'diff';
import { useMemo } from 'preact/hooks';
import './text-diff.css';

/** Two long texts with little in common take quadratic time. Past this they are shown as one replacement. */
const TIMEOUT_MS = 100;

/** Sentences, and the spaces between them. The library's own `diffSentences` knows no Chinese or Japanese full stop. */
const sentencesAndSpaces = (text: string) => text.split(/(?<=[.!?])(\s+)|(?<=[。！？])/).filter(Boolean);

const diffSentences = (before: string, after: string, options: { timeout: number }) =>
  diffArrays(sentencesAndSpaces(before), sentencesAndSpaces(after), options)?.map((part) => ({
    ...part,
    value: part.value.join(''),
  }));

interface TextDiffProps {
  readonly before: string;
  readonly after: string;
  /** For changes that replace whole sentences, whose words would otherwise be shown shuffled together. */
  readonly bySentence?: boolean;
}

/** One text, with the words that `after` drops struck out and those that it adds underlined. */
export function TextDiff({ before, after, bySentence }: TextDiffProps) {
  // Lines that follow a last sentence with no full stop would make it look replaced.
  const compare = bySentence && !after.startsWith(`${before}\n`) ? diffSentences : diffWordsWithSpace;
  const parts = useMemo(
    () =>
      compare(before, after, { timeout: TIMEOUT_MS }) ?? [
        { value: before, added: false, removed: true },
        { value: after, added: true, removed: false },
      ],
    [before, after, compare],
  );
  return (
    <div class="rf-diff">
      {parts.map(({ value, added, removed }, index) => {
        if (added) return <ins key={index}>{value}</ins>;
        return removed ? <del key={index}>{value}</del> : value;
      })}
    </div>
  );
}
