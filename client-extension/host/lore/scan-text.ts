import { once } from 'lodash-es';
import type { ScannedChat, WorldInfoSettings } from '../../../shared/engine/scan-input';
import type { MatchingSource } from '../../../shared/lore/entry';
import { isScanned, type Message } from '../../../shared/lore/message';
import { previewMacros, withVariablesRestored } from '../chat/macros';
import { context } from '../context';
import { worldInfoModules } from './world-info-modules';

interface Prompt {
  readonly value: string;
  readonly scan?: boolean;
  readonly filter?: () => unknown;
}

interface Setting {
  readonly name1: string;
  readonly extensionPrompts: Record<string, Prompt | undefined>;
  getCharacterCardFields(): Readonly<Record<string, string | undefined>>;
}

const CARD_FIELDS: Readonly<Partial<Record<MatchingSource, string>>> = {
  persona: 'persona',
  description: 'description',
  personality: 'personality',
  depth_prompt: 'charDepthPrompt',
  scenario: 'scenario',
  creator_notes: 'creatorNotes',
};
const FIRST_TIERS = ['neither', 'character', 'global'] as const;

export type ChatLines = Omit<ScannedChat, 'countReplies'>;

const userSettings = () => worldInfoModules().worldInfo.getWorldInfoSettings();

export function worldInfoSettings(): WorldInfoSettings {
  const user = userSettings();
  return {
    depth: Number(user.world_info_depth),
    minActivations: Number(user.world_info_min_activations),
    minActivationsMaxDepth: Number(user.world_info_min_activations_depth_max),
    recursive: Boolean(user.world_info_recursive),
    maxPasses: Number(user.world_info_max_recursion_steps) || 0,
    caseSensitive: Boolean(user.world_info_case_sensitive),
    wholeWords: Boolean(user.world_info_match_whole_words),
    groupScoring: Boolean(user.world_info_use_group_scoring),
    firstTier: FIRST_TIERS[Number(user.world_info_character_strategy)] ?? 'neither',
  };
}

export function wantsOverflowAlert(): boolean {
  return Boolean(userSettings().world_info_overflow_alert);
}

/** The budget that the next scan will probably have. A real scan is told its own. */
export function expectedBudget(): number {
  const { script } = worldInfoModules();
  const { world_info_budget: percent, world_info_budget_cap: cap } = userSettings();
  const size = script.getMaxPromptTokens?.() ?? script.getMaxContextSize();
  return Math.min(Math.round((Number(percent) * size) / 100) || 1, Number(cap) > 0 ? Number(cap) : Infinity);
}

/** The context size at which the host arrives at this budget. */
export function contextSizeFor(budget: number): number {
  return (budget * 100) / (Number(userSettings().world_info_budget) || 1);
}

/** The lines of a chat that the host has prepared for its scan, as they stand now. */
export function preparedLines(chat: readonly Message[]): ChatLines {
  const prepared = [...chat];
  const withNames = Boolean(userSettings().world_info_include_names);
  return {
    length: prepared.length,
    textAt(back) {
      const { name, mes } = prepared[prepared.length - 1 - back] as Message;
      return withNames ? `${name}: ${mes}` : (mes ?? '');
    },
  };
}

/** The lines that the host would prepare from these messages, though without their attached files and reasoning. */
export function rebuiltLines(messages: readonly Message[]): ChatLines {
  const { getRegexedString, regex_placement } = worldInfoModules().regex;
  const scanned = messages.filter(isScanned);
  return {
    length: scanned.length,
    textAt(back) {
      const message = scanned[scanned.length - 1 - back] as Message;
      const placement = message.is_user ? regex_placement.USER_INPUT : regex_placement.AI_OUTPUT;
      const mes = getRegexedString(message.mes, placement, { isPrompt: true, depth: back });
      return preparedLines([{ ...message, mes }]).textAt(0);
    },
  };
}

/** Reads the character's card and the persona, when first asked. */
export function cardReader(): (source: MatchingSource) => string {
  const fields = once(() => withVariablesRestored(() => context<Setting>().getCharacterCardFields()));
  return (source) => {
    const field = CARD_FIELDS[source];
    return (field && fields()[field]) || '';
  };
}

/** The prompts that are marked for scanning: the Author's Note, a quiet prompt, and those of other extensions. */
export async function scannedInjects(): Promise<string[]> {
  const injects: string[] = [];
  for (const prompt of Object.values(context<Setting>().extensionPrompts)) {
    if (!prompt?.scan || !prompt.value) continue;
    if (typeof prompt.filter !== 'function' || (await prompt.filter())) injects.push(previewMacros(prompt.value));
  }
  return injects.filter(Boolean);
}

/** With the Author's Note switched off, or between its intervals, the host drops the entries that go with it. */
export function isAuthorsNoteOn(): boolean {
  return worldInfoModules().authorsNote.shouldWIAddPrompt;
}

/** What the user has typed and not sent, as the message that it would become. */
export function draftMessage(): Message {
  const mes = document.querySelector<HTMLTextAreaElement>('#send_textarea')?.value ?? '';
  return { name: context<Setting>().name1, mes, is_user: true };
}
