import { comparePrompts, unchangedPercent } from '../../../shared/cache/compare-prompts';
import { locateHistory, type PromptPart, type PromptSnapshot } from '../../../shared/cache/prompt-snapshot';
import type { CacheReport } from '../../../shared/cache/report';
import { movesToEnd } from '../../../shared/cache/varying-lore';
import type { Activation } from '../../../shared/engine/activation';
import { refOf } from '../../../shared/engine/indexed-book';
import { entryKey } from '../../../shared/engine/verdict';
import { entryTitle } from '../../../shared/lore/entry';
import { isToolCall, type Message } from '../../../shared/lore/message';
import { parsePosition } from '../../../shared/lore/position';
import { escapeMacros } from '../../../shared/text/escape-macros';
import { openChatKey } from '../../host/chat/chat';
import { withVariablesRestored } from '../../host/chat/macros';
import { type HostRequest, promptLayout, sentPrompt } from '../../host/lore/prompt-layout';
import { placesOf } from '../../host/prompt/end-position';
import { type PreparedMessage, withChatIndexes } from '../../host/prompt/prepared-chat';
import { promptSources } from '../../host/prompt/prompt-sources';
import type { Generation, PromptAddition } from '../generation-api';

/** A reply's request, and what went into it. */
export interface SentRequest {
  readonly generation: Generation;
  readonly prepared: readonly Message[];
  readonly request: HostRequest;
  readonly activations: readonly Activation[];
  readonly additions: readonly PromptAddition[];
  /** What the cache-friendly prompt did, if it was on. */
  readonly arranged: { readonly stepped: boolean; readonly leftOut: number } | undefined;
}

const MAX_NAME_LENGTH = 80;
const REMEMBERED_SPEAKERS = 8;

/** Each speaker's last prompt in the chat that was played last, latest first. */
let earlier: { readonly chat: string | undefined; readonly prompts: readonly PromptSnapshot[] } | undefined;

/** Compares a request with the one before it, and keeps it for the next comparison. */
export function reportOnCaching(sent: SentRequest): CacheReport {
  const chat = openChatKey();
  const prompts = earlier && earlier.chat === chat ? earlier.prompts : [];
  const current = snapshotOf(sent);
  const [previous] = prompts;
  const speakersOwn = prompts.find(({ speaker }) => speaker === current.speaker);
  earlier = { chat, prompts: [current, ...prompts.filter((one) => one !== speakersOwn)].slice(0, REMEMBERED_SPEAKERS) };
  return {
    on: current.on,
    comparison: previous && comparePrompts(previous, current),
    unchangedForSpeaker: speakersOwn && speakersOwn !== previous ? unchangedPercent(speakersOwn, current) : undefined,
    leftOut: sent.arranged?.leftOut || undefined,
  };
}

function snapshotOf(sent: SentRequest): PromptSnapshot {
  const { generation, prepared, request, arranged } = sent;
  const { text } = sentPrompt(request, []);
  const messages = withChatIndexes(prepared, generation.messages);
  const sources = promptSources();
  const note = sources.find(({ kind }) => kind === 'note');
  // Regex scripts are run again here, and their replacements may hold macros.
  const parts = [...withVariablesRestored(() => loreParts(sent, note?.position)), ...sources];
  return {
    text,
    speaker: generation.speaker.file,
    on: arranged !== undefined,
    stepped: arranged?.stepped ?? false,
    parts,
    chatStart: messages.find(({ index }) => index !== undefined)?.index ?? 0,
    history: locateHistory(text, newestFirst(messages), parts),
  };
}

function* newestFirst(messages: readonly PreparedMessage[]): Iterable<{ index: number; text: string }> {
  for (const { index, message, isIgnored } of messages.toReversed()) {
    if (index !== undefined && !isIgnored && !isToolCall(message))
      yield { index, text: message.mes.replaceAll('\r', '') };
  }
}

/** An entry in an Author's Note that is in the chat stands at `noteDepth`, and shifts with it. */
function loreParts({ generation, activations, additions }: SentRequest, noteDepth: string | undefined): PromptPart[] {
  const layout = promptLayout(generation.trigger, 'built');
  const places = placesOf(layout);
  const asPlaced = (text: string, position: string) =>
    layout.afterRegex(text, parsePosition(position) ?? { place: 'outlet' }).replaceAll('\r', '');
  const entries = activations.map(
    ({ candidate, entry, text }): PromptPart => ({
      kind: 'entry',
      id: entryKey(refOf(candidate)),
      name: entryTitle(entry).slice(0, MAX_NAME_LENGTH),
      source: entry.content,
      expanded: asPlaced(text, entry.insertion_position),
      position:
        (parsePosition(entry.insertion_position)?.place.startsWith('note') && noteDepth) || entry.insertion_position,
      movable: movesToEnd({ entry }, places),
    }),
  );
  const added = additions.map(
    (addition): PromptPart => ({
      kind: 'addition',
      id: `${addition.kind} ${addition.label}`,
      name: addition.label,
      source: escapeMacros(addition.text),
      expanded: asPlaced(escapeMacros(addition.text), addition.position),
      position: addition.position,
      movable: movesToEnd({ addition }, places),
    }),
  );
  return [...entries, ...added];
}
