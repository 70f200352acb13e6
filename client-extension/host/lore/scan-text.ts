import { once } from 'lodash-es';
import type { ScannedChat } from '../../../shared/engine/scan-input';
import type { MatchingSource } from '../../../shared/lore/entry';
import { isScanned, type Message } from '../../../shared/lore/message';
import { previewMacros, withVariablesRestored } from '../chat/macros';
import { context } from '../context';
import { extensionPrompts } from '../prompt/extension-prompts';
import { worldInfoModules } from './world-info-modules';
import { includesNames } from './world-info-settings';

interface CardContext {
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

export type ChatLines = Omit<ScannedChat, 'countReplies'>;

/** The lines to scan, from a chat array that SillyTavern has prepared. The array is copied, since it changes later. */
export function preparedLines(chat: readonly Message[]): ChatLines {
  const prepared = [...chat];
  const withNames = includesNames();
  return {
    length: prepared.length,
    textAt(back) {
      const { name, mes } = prepared[prepared.length - 1 - back] as Message;
      return withNames ? `${name}: ${mes}` : (mes ?? '');
    },
    nameLengthAt: (back) => (withNames ? `${prepared[prepared.length - 1 - back]?.name}: `.trimStart().length : 0),
  };
}

/** The lines that SillyTavern would prepare from these messages, but without their attached files and reasoning. */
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
    nameLengthAt: preparedLines(scanned).nameLengthAt,
  };
}

/** Returns a function that gives a field of the character's card or the persona. They are read on first use. */
export function cardReader(): (source: MatchingSource) => string {
  const fields = once(() => withVariablesRestored(() => context<CardContext>().getCharacterCardFields()));
  return (source) => {
    const field = CARD_FIELDS[source];
    return (field && fields()[field]) || '';
  };
}

/** The prompts that are marked for scanning: the Author's Note, a quiet prompt, and those of other extensions. */
export async function scannedInjects(): Promise<string[]> {
  const injects: string[] = [];
  for (const prompt of Object.values(extensionPrompts())) {
    if (!prompt?.scan || !prompt.value) continue;
    if (typeof prompt.filter !== 'function' || (await prompt.filter())) injects.push(previewMacros(prompt.value));
  }
  return injects.filter(Boolean);
}
