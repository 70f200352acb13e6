import type { Database } from '../db/database';

/** Keeps an id in place of an answer that may be huge, or that holds text which may be sealed again. */
export interface AnswerReference<Answer, Kept> {
  keep(answer: Answer): Kept;
  read(db: Database, kept: Kept): Answer;
}

export interface RepeatRule<Input, Answer> {
  /** What a request id is unique within. By default, the route and its path. These names are stored: keep them. */
  action?(input: Input): string;
  readonly reference?: AnswerReference<Answer, unknown>;
  /** The handler recognises a repeat by itself, and nothing goes to the answer log. */
  readonly ownLog?: true;
}
