import { type NativeEntry, PLACES } from '../../../shared/lore/native-entry';
import { findInPrompt, type SoughtText } from '../../../shared/record/find-in-prompt';
import { openChatKey } from '../../host/chat/chat';
import { countTokens } from '../../host/models/tokens';
import { type BuiltExamples, cardExamples, type Examples, examplesArePinned } from '../../host/prompt/built-examples';

/** The most that a message's role and name add to the count of its text. */
const TOKENS_PER_ITEM = 12;

/** The last examples that held an entry, and what they were made from. */
let held: { readonly source: string; readonly examples: Examples } | undefined;

/**
 * In a full context, examples come and go with the few tokens that the history leaves over, and they stand before it. So
 * they are left out. Examples that hold an entry are lore: once sent, they are kept for as long as the entry is active.
 */
export class ExampleHolder {
  readonly #entries: readonly SoughtText[];
  /** What SillyTavern makes this prompt's examples from. Absent if that includes no entry. */
  readonly #source: string | undefined;

  constructor(activated: readonly NativeEntry[]) {
    const texts = activated
      .filter(({ position }) => PLACES[Number(position)]?.endsWith('Examples'))
      .map(({ content }) => String(content ?? ''));
    this.#entries = texts.map((text) => ({ text, isExample: true }));
    const isHeld = texts.length > 0 && !examplesArePinned();
    this.#source = isHeld ? JSON.stringify([openChatKey(), texts.toSorted(), cardExamples()]) : undefined;
  }

  get #held(): Examples | undefined {
    return held && held.source === this.#source ? held.examples : undefined;
  }

  /** The tokens that the history has to make room for, if the held examples are to be sent. */
  async tokensHeld(): Promise<number> {
    const examples = this.#held;
    return examples ? (await countTokens(examples.text)) + TOKENS_PER_ITEM * (examples.items.length + 1) : 0;
  }

  /** `hasRoom`: whether the history has made room for `tokensHeld`. */
  keepOrRemove(built: BuiltExamples, hasRoom: boolean): void {
    if (examplesArePinned()) return;
    const entriesIn = ({ text }: Examples) => findInPrompt(text, this.#entries, []).size;
    const earlier = hasRoom ? this.#held : undefined;
    const sent = entriesIn(built.examples);
    if (earlier && entriesIn(earlier) >= sent) built.replaceWith(earlier);
    else if (sent === 0) built.remove();
    else if (this.#source) held = { source: this.#source, examples: built.examples };
  }
}
