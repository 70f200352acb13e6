import type { Trigger } from '../../../shared/lore/entry';
import { isScanned, type Message } from '../../../shared/lore/message';
import type { Position } from '../../../shared/lore/position';
import type { Unplaced } from '../../../shared/record/record';
import type { PromptLayout, SentPrompt } from '../../../shared/record/unplaced';
import { groupMembers } from '../chat/characters';
import { context } from '../context';
import { IN_CHAT } from '../prompt/extension-prompts';
import { worldInfoModules } from './world-info-modules';

type Place = Position['place'];

interface LayoutContext {
  readonly mainApi: string;
  readonly name1: string;
  readonly name2: string;
  readonly characters: readonly { readonly avatar: string; readonly name: string }[];
  readonly chatMetadata: { readonly note_interval?: number; readonly note_position?: number };
  readonly chatCompletionSettings: {
    readonly wi_format: string;
    readonly prompts: readonly ({ readonly identifier: string; readonly injection_trigger?: string[] } | null)[];
    readonly prompt_order: readonly {
      readonly character_id: number | string;
      readonly order: readonly { readonly identifier: string; readonly enabled: boolean }[];
    }[];
  };
  readonly powerUserSettings: {
    readonly strip_examples: boolean;
    readonly context: { readonly story_string: string };
    readonly instruct: { readonly enabled: boolean; readonly skip_examples: boolean };
  };
}

/** The argument of `GENERATE_AFTER_DATA`. NovelAI's prompt is its `input`. */
export interface HostRequest {
  readonly prompt?: string | readonly { readonly content?: string | readonly { readonly text?: string }[] }[];
  readonly input?: string;
}

/** The prompt manager keeps one order for all characters, under this id. */
const SHARED_ORDER = 100001;

/** The prompt manager's prompt that holds each place. */
const SLOTS: Readonly<Partial<Record<Place, string>>> = {
  beforeCharacter: 'worldInfoBefore',
  afterCharacter: 'worldInfoAfter',
  beforeExamples: 'dialogueExamples',
  afterExamples: 'dialogueExamples',
  depth: 'chatHistory',
};

/** The story string's placeholders for each place. */
const PLACEHOLDERS: Readonly<Partial<Record<Place, RegExp>>> = {
  beforeCharacter: /\{\{[{~\s]*(?:wi|lore)Before/,
  afterCharacter: /\{\{[{~\s]*(?:wi|lore)After/,
};

/**
 * The layout of the prompt that has just been built, or else of the `next` one. Whether the Author's Note is due is
 * known only once a generation has begun, so the next prompt's note counts as on unless it is disabled.
 */
export function promptLayout(trigger: Trigger, prompt: 'built' | 'next'): PromptLayout {
  const host = context<LayoutContext>();
  const { authorsNote, regex } = worldInfoModules();
  const noteOn = prompt === 'built' ? authorsNote.shouldWIAddPrompt : host.chatMetadata.note_interval !== 0;
  return {
    closedBy(place) {
      if (place === 'noteTop' || place === 'noteBottom') {
        if (!noteOn) return 'note-off';
        return host.chatMetadata.note_position === IN_CHAT ? this.closedBy('depth') : undefined;
      }
      if (SLOTS[place] === 'dialogueExamples' && host.powerUserSettings.strip_examples) return 'examples-off';
      if (host.mainApi === 'openai') return closedInChatCompletion(host, place, trigger);
      return PLACEHOLDERS[place]?.test(host.powerUserSettings.context.story_string) === false
        ? 'story-string'
        : undefined;
    },
    dropsAsExample(text) {
      const { enabled, skip_examples } = host.powerUserSettings.instruct;
      if (host.mainApi !== 'openai' && (!enabled || skip_examples)) return false;
      const lines = text.split(/<START>|\n/i).map((line) => line.trimStart());
      return !speakerNames(host).some((name) => lines.some((line) => line.startsWith(`${name}:`)));
    },
    afterRegex: (text, position) =>
      regex.getRegexedString(text, regex.regex_placement.WORLD_INFO, {
        depth: position.place === 'depth' ? position.depth : null,
        isPrompt: true,
      }),
  };
}

const promptOrder = ({ chatCompletionSettings }: LayoutContext) =>
  chatCompletionSettings.prompt_order.find(({ character_id }) => Number(character_id) === SHARED_ORDER)?.order;

/** The identifiers of the prompt manager's prompts that are switched off, or not in its list. */
export function switchedOffPrompts(): Set<string> {
  const host = context<LayoutContext>();
  const on = promptOrder(host)?.flatMap(({ identifier, enabled }) => (enabled ? identifier : []));
  const all = host.chatCompletionSettings.prompts.flatMap((prompt) => prompt?.identifier ?? []);
  return new Set(all.filter((identifier) => on?.includes(identifier) === false));
}

function closedInChatCompletion(host: LayoutContext, place: Place, trigger: Trigger): Unplaced | undefined {
  const slot = SLOTS[place];
  if (slot === undefined) return undefined;
  const { prompts, wi_format } = host.chatCompletionSettings;
  const order = promptOrder(host);
  const triggers = prompts.find((prompt) => prompt?.identifier === slot)?.injection_trigger ?? [];
  const isOff = order?.every(({ identifier, enabled }) => identifier !== slot || !enabled);
  if (isOff || (triggers.length > 0 && !triggers.includes(trigger))) return 'slot-off';
  return place in PLACEHOLDERS && wi_format.trim() !== '' && !wi_format.includes('{0}') ? 'format-template' : undefined;
}

function speakerNames({ name1, name2, characters }: LayoutContext): string[] {
  const members = groupMembers() ?? [];
  return [name1, name2, ...characters.flatMap(({ avatar, name }) => (members.includes(avatar) ? name : []))];
}

/** The text of a request, under any API, and of the messages that it was built from. */
export function sentPrompt({ prompt, input = '' }: HostRequest, messages: readonly Message[]): SentPrompt {
  const text =
    typeof prompt === 'object'
      ? prompt
          .flatMap((message) => [message?.content ?? ''].flat())
          .map((part) => (typeof part === 'string' ? part : part?.text))
          .join('\n')
      : (prompt ?? input);
  return { text, messages: textsNewestFirst(messages) };
}

function* textsNewestFirst(messages: readonly Message[]): Iterable<string> {
  const { getRegexedString, regex_placement } = worldInfoModules().regex;
  for (const [depth, { mes, is_user, is_system }] of messages.filter(isScanned).reverse().entries()) {
    // A tool call has a depth, but its text is only what the chat shows for it.
    if (is_system) continue;
    const placement = is_user ? regex_placement.USER_INPUT : regex_placement.AI_OUTPUT;
    yield getRegexedString(mes, placement, { isPrompt: true, depth });
  }
}
