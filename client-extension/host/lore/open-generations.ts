import type { NativeEntry } from '../../../shared/lore/native-entry';
import { context } from '../context';

type Kind = 'loud' | 'quiet' | 'dry';

interface OpenTurn<Handler> {
  readonly handler: Handler | undefined;
  readonly kind: Kind;
  /** As it stood when this turn was last known not to be scanning. */
  quietPrompt: unknown;
  /** The host has loaded the books for its scan. */
  scanning: boolean;
  /** Set once its scan is over, if that let anything in. */
  activated?: readonly NativeEntry[];
  /** Some generation has ended since it began. The host does not say which. */
  mayBeOver: boolean;
}

/** The host sets this prompt anew just before its scan, which tells the scan from other loads of the books. */
const quietPrompt = () => context<{ extensionPrompts: Record<string, unknown> }>().extensionPrompts.QUIET_PROMPT;

/**
 * The generations that have begun and have not built their prompts, oldest first. There can be several: an
 * interceptor or a Quick Reply may run a quiet one inside a turn. The host's events name none of them, so each
 * event is put down to the latest turn that has got far enough for it.
 */
export class OpenGenerations<Handler> {
  #turns: OpenTurn<Handler>[] = [];

  get hasRealTurn(): boolean {
    return this.#turns.some(({ kind, mayBeOver }) => kind !== 'dry' && !mayBeOver);
  }

  /** The turn whose scan is under way. */
  get scanning(): OpenTurn<Handler> | undefined {
    return this.#turns.findLast(({ scanning, activated }) => scanning && !activated);
  }

  begin(kind: Kind, handler: Handler | undefined): void {
    const goesOn = (turn: OpenTurn<Handler>) =>
      turn.kind === 'loud' ? kind !== 'loud' : turn.kind === 'quiet' && !turn.mayBeOver;
    const begun = { handler, kind, quietPrompt: quietPrompt(), scanning: false, mayBeOver: false };
    this.#turns = [...this.#turns.filter(goesOn), begun];
  }

  /** The host is loading its books. Gives the handler of the turn that will scan them, if it is for a scan. */
  noteLoad(): Handler | undefined {
    const turn = this.#turns.findLast(({ activated }) => !activated);
    if (!turn || turn.quietPrompt === quietPrompt()) return undefined;
    turn.scanning = true;
    return turn.handler;
  }

  /** A prompt has been built. Gives the turn that it was for. */
  close(dryRun: boolean): OpenTurn<Handler> | undefined {
    const fitting = this.#turns.filter(({ kind }) => (kind === 'dry') === dryRun);
    const closed = fitting.findLast(({ scanning }) => scanning) ?? fitting.at(-1);
    if (!closed) return undefined;
    this.#turns = this.#turns.filter((turn) => turn !== closed);
    for (const turn of this.#turns) turn.quietPrompt = quietPrompt();
    return closed;
  }

  /** An aborted turn builds no prompt, and ends just as another extension's generation does. */
  noteEnd(): void {
    for (const turn of this.#turns) Object.assign(turn, { mayBeOver: true, quietPrompt: quietPrompt() });
  }

  clear(): void {
    this.#turns = [];
  }
}
