import { sortBy } from 'lodash-es';
import { estimateCost, type PromptContents, type SizedText } from '../../../shared/cache/estimate-cost';
import { varyingMacrosIn } from '../../../shared/cache/macros';
import { movesToEnd } from '../../../shared/cache/varying-lore';
import { type ReplaySetup, scanReplies } from '../../../shared/checkup/replay/scan-replies';
import { refOf } from '../../../shared/engine/indexed-book';
import { entryKey } from '../../../shared/engine/verdict';
import { isReply, isScanned } from '../../../shared/lore/message';
import { depthIn } from '../../../shared/lore/position';
import type { App } from '../../app';
import { cacheFriendly } from '../../generation/cache/cache-setting';
import { withReplaySetup } from '../../generation/scan/replay-setup';
import { chatMessages, openChatKey } from '../../host/chat/chat';
import { promptLayout } from '../../host/lore/prompt-layout';
import { placesOf, usesClaude } from '../../host/prompt/end-position';
import { type PromptRoom, promptRoom } from '../../host/prompt/prompt-room';
import { t } from '../../host/translate';
import type { Offer, OfferChoice } from '../../slots';

/** Enough for the history to take a step even in a large context. */
const REPLAYED_MESSAGES = 120;
const FEWEST_REPLIES = 5;
/** A smaller saving is within the estimate's error, and does not make up for the shorter history. */
const LEAST_SAVING = 0.15;
/** Not every provider caches, so this saving is less certain than the other offers' gains. */
const CERTAINTY = 0.7;

/** Scans the latest replies again, for the lore that each one's prompt had. */
async function latestPrompts(setup: ReplaySetup, room: PromptRoom): Promise<PromptContents[]> {
  const visible = setup.messages.filter(isScanned);
  const messages = visible.slice(-REPLAYED_MESSAGES);
  const places = placesOf(promptLayout('normal', 'next'));
  const standing = room.standing.map(({ id, size, position = '' }) => ({ id, size, depth: depthIn(position) }));
  const prompts: PromptContents[] = [];
  for await (const { messageId, scan } of scanReplies({ ...setup, messages })) {
    const lore = sortBy(scan.activations, 'entry.insertion_order').map(
      ({ candidate, entry, text, parts }): SizedText => ({
        id: entryKey(refOf(candidate)),
        size: room.sizeOf(text),
        depth: depthIn(entry.insertion_position),
        movable: movesToEnd({ entry, parts }, places),
      }),
    );
    const messageCount = visible.length - messages.length + messageId;
    prompts.push({ speaker: messages[messageId]?.name ?? '', texts: [...standing, ...lore], messageCount });
  }
  return prompts;
}

/** What the user must see to, or the provider's cache will not be used. */
function conditions({ standing }: PromptRoom): string[] {
  const varying = standing.flatMap(({ name, source, position, kind }) =>
    position === undefined && kind === 'setting' ? varyingMacrosIn(source).map((macro) => ({ name, macro })) : [],
  );
  return [
    ...varying
      .slice(0, 1)
      .map(({ name, macro }) => t`You save less if ${`{{${macro.name}}}`} in “${name}” changes between messages.`),
    ...(usesClaude() ? [t`For Claude, also set claude.cachingAtDepth to 2 in SillyTavern’s config.yaml.`] : []),
  ];
}

export async function cacheOffer(app: App, signal: AbortSignal): Promise<Offer> {
  const isOn = cacheFriendly();
  const choice: OfferChoice = {
    turnOn: t`Turn on the cache-friendly prompt`,
    turnOff: t`Turn off the cache-friendly prompt`,
    isOn: () => isOn.value,
    set: (value) => void Object.assign(isOn, { value }),
  };
  if (openChatKey() === undefined) return { worth: 0, result: t`No chat is open.`, choice };
  const visible = chatMessages().filter(isScanned);
  if (visible.filter(isReply).length < FEWEST_REPLIES) {
    return { worth: 0, result: t`The chat is too short to tell.`, choice };
  }

  const room = await promptRoom(visible);
  const prompts = await withReplaySetup(app, { signal }, (setup) => latestPrompts(setup, room));
  const chat = visible.map((message, index) => ({ index, size: room.sizeOfMessage(message), startsWell: true }));
  const { plain, arranged } = estimateCost(prompts, chat, room.tokens);
  const saving = plain > 0 ? 1 - arranged / plain : 0;
  if (saving < LEAST_SAVING) {
    return { worth: 0, result: t`It saves little on prompts like your last ${prompts.length}.`, choice };
  }
  return {
    worth: saving * CERTAINTY,
    result: t`Prompts like your last ${prompts.length} cost about ${5 * Math.floor(saving * 20)}% less when arranged for caching.`,
    examples: conditions(room),
    effect: t`Lore that comes and goes is sent after the last message, and old messages leave up to a quarter at a time, in all chats. A provider that caches then bills less, and a local model starts sooner.`,
    method: t`Computed by replaying this chat with its lore, at a tenth of the price for a prompt’s unchanged start. It is not your bill.`,
    choice,
  };
}
