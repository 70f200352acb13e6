import type { Passage } from '../../../shared/fragments/fragment';
import type { Archive } from './archive';
import { openReader } from './reader';
import { CERTAINTY_TONES, citationName } from './wording';

interface PassageProps {
  readonly archive: Archive;
  readonly passage: Passage;
  /** What an answer calls it. */
  readonly number?: number;
}

/** It opens the reader at the passage. */
export function Citation({ archive, passage, number }: PassageProps) {
  return (
    <button
      type="button"
      class={`rf-citation rf-tone-${CERTAINTY_TONES[passage.certainty]}`}
      onClick={() => openReader(archive, passage.fragmentId, passage.index)}
    >
      {number !== undefined && <b>{number}</b>}
      <span>{citationName(passage)}</span>
    </button>
  );
}

export function QuotedPassage({ archive, passage }: PassageProps) {
  return (
    <div class={`rf-quoted rf-tone-${CERTAINTY_TONES[passage.certainty]}`}>
      <p class="rf-passage-text" dir="auto">
        {passage.text}
      </p>
      <Citation archive={archive} passage={passage} />
    </div>
  );
}
