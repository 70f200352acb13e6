import type { Trigger } from '../../../shared/lore/entry';
import type { NativeEntry } from '../../../shared/lore/native-entry';
import { AUTHORS_NOTE, extensionPrompts } from '../prompt/extension-prompts';
import { type ChatLines, cardReader } from './scan-text';
import { worldInfoModules } from './world-info-modules';
import { contextSizeFor } from './world-info-settings';

let running = 0;

/** Whether `scanByHost` is under way, whose scan must not be taken for another extension's. */
export const isScanningByHost = (): boolean => running > 0;

export interface HostScanRequest {
  readonly lines: ChatLines;
  readonly budget: number;
  readonly trigger: Trigger;
  /** A dry run neither reads nor starts timers. */
  readonly dryRun: boolean;
}

/** Runs SillyTavern's own scan of its active books, outside any generation, and returns the activated entries. */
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
  // The scan adds entries to the Author's Note. Restore the note, or the next prompt would get them twice.
  const prompts = extensionPrompts();
  const note = prompts[AUTHORS_NOTE];
  running++;
  try {
    const result = await worldInfoModules().worldInfo.checkWorldInfo(chat, contextSizeFor(budget), dryRun, data);
    return [...result.allActivatedEntries];
  } finally {
    running--;
    if (note) prompts[AUTHORS_NOTE] = note;
  }
}
