import type { Trigger } from '../../../shared/lore/entry';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { context } from '../context';
import { type ChatLines, cardReader, contextSizeFor } from './scan-text';
import { worldInfoModules } from './world-info-modules';

const AUTHORS_NOTE = '2_floating_prompt';

export interface HostScanRequest {
  readonly lines: ChatLines;
  readonly budget: number;
  readonly trigger: Trigger;
  /** A dry run neither reads nor starts timers. */
  readonly dryRun: boolean;
}

/** Has SillyTavern scan its own books, outside of its own prompt building, and gives the entries that it lets in. */
export async function scanByHost({ lines, budget, trigger, dryRun }: HostScanRequest): Promise<NativeEntry[]> {
  const read = cardReader();
  const data = {
    trigger,
    personaDescription: read('persona'),
    characterDescription: read('description'),
    characterPersonality: read('personality'),
    characterDepthPrompt: read('depth_prompt'),
    scenario: read('scenario'),
    creatorNotes: read('creator_notes'),
  };
  const chat = Array.from({ length: lines.length }, (_, back) => lines.textAt(back));
  // The scan writes entries into the note, which the prompt that follows would do a second time.
  const { extensionPrompts } = context<{ extensionPrompts: Record<string, unknown> }>();
  const note = extensionPrompts[AUTHORS_NOTE];
  try {
    const result = await worldInfoModules().worldInfo.checkWorldInfo(chat, contextSizeFor(budget), dryRun, data);
    return [...result.allActivatedEntries];
  } finally {
    if (note) extensionPrompts[AUTHORS_NOTE] = note;
  }
}
