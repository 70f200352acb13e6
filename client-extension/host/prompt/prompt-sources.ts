import type { PromptPart } from '../../../shared/cache/prompt-snapshot';
import { formatPosition, ROLES } from '../../../shared/lore/position';
import { avatarsInChat } from '../chat/characters';
import { context } from '../context';
import { switchedOffPrompts } from '../lore/prompt-layout';
import { t } from '../translate';
import { AUTHORS_NOTE, extensionPrompts, IN_CHAT } from './extension-prompts';

interface Card {
  readonly avatar: string;
  readonly name: string;
  readonly description?: string;
  readonly personality?: string;
  readonly scenario?: string;
  readonly mes_example?: string;
  readonly data?: { readonly system_prompt?: string };
}

interface PresetPrompt {
  readonly identifier: string;
  readonly name?: string;
  readonly content?: string;
  readonly injection_position?: number;
  readonly injection_depth?: number;
}

interface SourcesContext {
  readonly mainApi: string;
  readonly name1: string;
  readonly name2: string;
  readonly characters: readonly Card[];
  readonly chatMetadata: { readonly scenario?: string };
  readonly chatCompletionSettings: {
    readonly prompts: readonly (PresetPrompt | null)[];
    readonly new_chat_prompt: string;
    readonly new_example_chat_prompt: string;
  };
  readonly powerUserSettings: {
    readonly persona_description?: string;
    readonly sysprompt: { readonly content?: string };
    readonly context: { readonly story_string: string };
  };
}

/** The injections that hold lore or the story string, which are parts in their own right. */
const MADE_OF_OTHER_PARTS = /^(?:customDepthWI|customWIOutlet|0_roleforge|__STORY_STRING)/;

/** The texts other than lore and messages that SillyTavern has just built a prompt from. */
export function promptSources(): PromptPart[] {
  const host = context<SourcesContext>();
  const parts = [...presetParts(host), ...cardParts(host, avatarsInChat()), ...injectionParts()];
  return parts.flatMap((part) => {
    const source = String(part.source)
      .replaceAll('\r', '')
      .replace(/\{\{user\}\}/gi, () => host.name1)
      .replace(/\{\{char\}\}/gi, () => host.name2);
    return source.trim() === '' ? [] : { ...part, source };
  });
}

/** The texts that stand in every prompt with full context: no examples, no prompt that is switched off, and one card. */
export function standingSources(): PromptPart[] {
  const host = context<SourcesContext>();
  const off = switchedOffPrompts();
  return [...presetParts(host), ...cardParts(host, avatarsInChat().slice(0, 1)), ...injectionParts()].filter(
    ({ kind, id, source }) => kind !== 'examples' && !off.has(id) && typeof source === 'string',
  );
}

const setting = (name: string, source = ''): PromptPart => ({ kind: 'setting', id: name, name, source });

const atDepth = (depth: number, role = 0) => formatPosition({ place: 'depth', depth, role: ROLES[role] ?? 'system' });

function presetParts({ mainApi, chatCompletionSettings: chat, powerUserSettings: user }: SourcesContext): PromptPart[] {
  const persona = setting(t`Persona Description`, user.persona_description);
  if (mainApi !== 'openai') {
    return [
      persona,
      setting(t`System Prompt`, user.sysprompt.content),
      setting(t`Story String`, user.context.story_string),
    ];
  }
  const prompts = chat.prompts
    .filter((prompt) => prompt !== null)
    .map(({ identifier, name, content, injection_position, injection_depth = 0 }) => ({
      ...setting(name ?? identifier, content ?? ''),
      id: identifier,
      position: injection_position === IN_CHAT ? atDepth(injection_depth) : undefined,
    }));
  const examples: PromptPart = { kind: 'examples', id: 'examples', name: '', source: chat.new_example_chat_prompt };
  return [persona, ...prompts, setting(t`New Chat`, chat.new_chat_prompt), examples];
}

function cardParts({ characters, chatMetadata }: SourcesContext, avatars: readonly string[]): PromptPart[] {
  const cards = characters.filter(({ avatar }) => avatars.includes(avatar));
  const parts = cards.flatMap(({ name, description, personality, scenario, data, mes_example = '' }): PromptPart[] => [
    setting(t`${name}'s Description`, description),
    setting(t`${name}'s Personality`, personality),
    setting(t`${name}'s Scenario`, scenario),
    setting(t`${name}'s Main Prompt`, data?.system_prompt),
    // SillyTavern takes the examples apart line by line. A macro in place of each speaker splits them likewise.
    {
      kind: 'examples',
      id: `examples ${name}`,
      name,
      source: mes_example.replace(/<START>|^[^:\n]{1,60}:/gim, '{{noop}}'),
    },
  ]);
  return [...parts, setting(t`Scenario Override`, chatMetadata.scenario)];
}

function injectionParts(): PromptPart[] {
  return Object.entries(extensionPrompts())
    .filter(([key]) => !MADE_OF_OTHER_PARTS.test(key))
    .map(([key, { value, position, depth, role }]): PromptPart => {
      const part = { id: key, source: value, position: position === IN_CHAT ? atDepth(depth, role) : undefined };
      if (key === AUTHORS_NOTE) return { ...part, kind: 'note', name: '' };
      if (key.startsWith('DEPTH_PROMPT')) return { ...part, kind: 'setting', name: t`Character's Note` };
      return { ...part, kind: 'extension', name: key };
    });
}
