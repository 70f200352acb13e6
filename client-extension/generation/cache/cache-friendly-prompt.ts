import { sumBy } from 'lodash-es';
import { heldStart, nextStep, parseStarts, withLatestStart } from '../../../shared/cache/history-steps';
import { type Lore, type LoreMover, movesToEnd } from '../../../shared/cache/varying-lore';
import type { Activation } from '../../../shared/engine/activation';
import { maxTokens } from '../../../shared/engine/budget/token-bounds';
import type { Trigger } from '../../../shared/lore/entry';
import type { Message } from '../../../shared/lore/message';
import { fromNativeEntry, type NativeEntry } from '../../../shared/lore/native-entry';
import { formatPosition } from '../../../shared/lore/position';
import { getChatMetadata, setChatMetadata } from '../../host/chat/chat-metadata';
import { savedContentOf } from '../../host/lore/native-books';
import { promptLayout } from '../../host/lore/prompt-layout';
import { chatExamplesOf, textExamplesOf } from '../../host/prompt/built-examples';
import { type BuiltHistory, chatHistoryOf, textHistoryOf } from '../../host/prompt/built-history';
import { endRole, placesOf } from '../../host/prompt/end-position';
import { moveToEnd } from '../../host/prompt/move-lore';
import { withChatIndexes } from '../../host/prompt/prepared-chat';
import type { ChatPromptMessage, PromptArranger, TextPromptParts } from '../../host/prompt/prompt-arranger';
import type { Generation, PromptAddition } from '../generation-api';
import { ADDITIONS_BOOK } from '../scan/delivery';
import { ExampleHolder } from './example-holder';

const STARTS = 'historyStarts';

interface HeldStart {
  readonly hasRoomForExamples: boolean;
}

interface PromptInputs {
  readonly generation: Generation;
  /** The chat array that SillyTavern builds the prompt from. */
  readonly prepared: readonly Message[];
  readonly additions: readonly PromptAddition[];
  /** What our engine handed to SillyTavern as this entry. */
  activationOf(native: NativeEntry): Activation | undefined;
}

export function loreMover(trigger: Trigger, prompt: 'built' | 'next'): LoreMover {
  const places = placesOf(promptLayout(trigger, prompt));
  const end = formatPosition({ place: 'depth', depth: 0, role: endRole() });
  return (lore) => (movesToEnd(lore, places) ? end : undefined);
}

/** Arranges one generation's prompt so that its start is the previous prompt's. */
export class CacheFriendlyPrompt implements PromptArranger {
  /** Whether this prompt's history has a new start. */
  stepped = false;
  /** How many messages were left out that would have fitted. */
  leftOut = 0;
  readonly movedTo: LoreMover;
  readonly #inputs: PromptInputs;
  /** The size of the entries that were moved. */
  #loreSize = 0;
  #examples = new ExampleHolder([]);
  /** Under Text Completion, the history and the examples are reached through two events. */
  #textExamples: (HeldStart & { readonly formatted: string }) | undefined;

  constructor(inputs: PromptInputs) {
    this.#inputs = inputs;
    this.movedTo = loreMover(inputs.generation.trigger, 'built');
  }

  onScanOver(activated: readonly NativeEntry[]): void {
    this.#examples = new ExampleHolder(activated);
    const moved = activated.filter((entry) => this.movedTo(this.#loreOf(entry)));
    this.#loreSize = sumBy(moved, ({ world, content }) => (world === ADDITIONS_BOOK ? 0 : maxTokens(String(content))));
    moveToEnd(activated, moved);
  }

  async onChatPrompt(prompt: ChatPromptMessage[]): Promise<void> {
    const { generation, prepared } = this.#inputs;
    const held = await this.#holdStart(chatHistoryOf(prompt, withChatIndexes(prepared, generation.messages)));
    if (held) this.#examples.keepOrRemove(chatExamplesOf(prompt), held.hasRoomForExamples);
  }

  async onTextParts(parts: TextPromptParts): Promise<void> {
    const { generation, prepared } = this.#inputs;
    const history = textHistoryOf(
      parts,
      withChatIndexes(prepared, generation.messages),
      generation.trigger === 'continue',
    );
    const held = history && (await this.#holdStart(history));
    this.#textExamples = held && { ...held, formatted: parts.mesExmString };
  }

  onTextPrompt(combined: { prompt: string }): void {
    if (!this.#textExamples) return;
    const { formatted, hasRoomForExamples } = this.#textExamples;
    this.#examples.keepOrRemove(textExamplesOf(combined, formatted), hasRoomForExamples);
  }

  /** An activated entry has its macros expanded, and from our engine no timers, so its saved form says whether it varies. */
  #loreOf(native: NativeEntry): Lore {
    const addition = native.world === ADDITIONS_BOOK && this.#inputs.additions[Number(native.uid)];
    if (addition) return { addition };
    const activated = fromNativeEntry({ ...native, content: savedContentOf(native) ?? native.content }, 0);
    const ours = this.#inputs.activationOf(native);
    return {
      entry: { ...(ours?.candidate.entry ?? activated), insertion_position: activated.insertion_position },
      parts: ours?.parts,
    };
  }

  /** Starts the history where the previous prompt did, or else a step later. `undefined` while the whole chat fits. */
  async #holdStart(history: BuiltHistory): Promise<HeldStart | undefined> {
    const starts = parseStarts(getChatMetadata(STARTS));
    const lastToYield = await history.lastToYield(await this.#examples.tokensHeld());
    const fitting = { ...history, lastWithoutRoom: lastToYield ?? history.lastWithoutRoom };
    // A background prompt has its own length, and must not decide where the story's prompts start.
    const makesReply = !['quiet', 'impersonate'].includes(this.#inputs.generation.trigger);
    const start = heldStart(fitting, starts) ?? (makesReply ? nextStep(fitting, this.#loreSize) : undefined);
    if (start === undefined) return undefined;
    if (makesReply && start !== starts[0]) {
      this.stepped = true;
      setChatMetadata(STARTS, withLatestStart(starts, start));
    }
    this.leftOut = history.messages.filter(({ index }) => index < start).length;
    history.startAt(start);
    return { hasRoomForExamples: lastToYield !== undefined && start > lastToYield };
  }
}
