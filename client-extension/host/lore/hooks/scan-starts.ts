import { context } from '../../context';
import { moveListener, onHostEvent } from '../../events';

interface Prompts {
  setExtensionPrompt(
    ...prompt: [key: string, text: string, position: number, depth: number, scan: boolean, role: number, () => boolean]
  ): void;
}

const PROMPT = 'roleforge_scan_start';
const NOT_IN_PROMPT = -1;

/**
 * Calls `listener` as any World Info scan begins, before its books are loaded. SillyTavern has no event for that, and
 * loads its books for other purposes too. But each scan first calls the filter of every prompt that is marked for
 * scanning, so an empty one is kept among them.
 */
export function onScanStart(listener: () => void, signal: AbortSignal): void {
  const filter = () => {
    if (!signal.aborted) listener();
    return false;
  };
  const addPrompt = () => context<Prompts>().setExtensionPrompt(PROMPT, '', NOT_IN_PROMPT, 0, true, 0, filter);
  addPrompt();
  // SillyTavern drops all such prompts whenever it clears the chat. Another extension may scan as soon as one opens.
  for (const name of ['CHAT_CHANGED', 'GENERATION_STARTED']) onHostEvent(name, addPrompt, signal);
  moveListener('CHAT_CHANGED', addPrompt, 'first');
}
