import { sumBy, truncate } from 'lodash-es';
import { isScanned, type Message } from '../../../shared/lore/message';
import { rankPassages } from '../../../shared/memory/rank-passages';
import type { IndexedMessage } from '../../../shared/memory/story-index';
import { presentTopic } from '../../../shared/memory/topic';
import type { App } from '../../app';
import { chatMessages, openChatKey } from '../../host/chat/chat';
import { type PromptRoom, promptRoom } from '../../host/prompt/prompt-room';
import { t } from '../../host/translate';
import type { Offer, OfferChoice } from '../../slots';
import { tokensLabel } from '../../ui/wording/labels';
import { budgetWithin } from './budget';
import { openMemory } from './recall/open-memory';
import { changeMemory, isMemoryOn, onByDefault } from './settings';

const QUOTED_LENGTH = 140;

/** The messages that would fit if no lore took any room. */
function fitting(messages: readonly Message[], room: PromptRoom): Set<Message> {
  const visible = messages.filter(isScanned);
  let left = room.tokens - sumBy(room.standing, 'size');
  const newestOut = visible.findLastIndex((message) => {
    left -= room.sizeOfMessage(message);
    return left < 0;
  });
  return new Set(visible.slice(newestOut + 1));
}

export async function memoryOffer(app: App): Promise<Offer> {
  if (openChatKey() === undefined) return { worth: 0, result: t`No chat is open.` };
  const choice: OfferChoice = {
    turnOn: t`Turn on memory`,
    turnOff: t`Turn off memory`,
    isOn: isMemoryOn,
    // A chat that is switched back follows "Recall in every chat" again.
    set: (on) => changeMemory({ on: on === onByDefault().peek() ? undefined : on }),
  };
  const messages = chatMessages();
  const room = await promptRoom(messages);
  const inPrompt = fitting(messages, room);
  const isOut = ({ source }: IndexedMessage) => !inPrompt.has(source);

  return openMemory(app).story.read(({ index, marks }): Offer => {
    const story = index.messages.filter(({ indexed }) => indexed.recallable);
    const [out, total] = [story.filter(isOut).length, story.length];
    if (out === 0) return { worth: 0, result: t`The whole chat still fits in the prompt.`, choice };
    const example = [...rankPassages(index, presentTopic(messages)).passages()].find(
      (passage) => isOut(passage.message) && marks.get(passage) !== 'forgotten',
    );
    return {
      worth: out / total,
      result: t`About ${out.toLocaleString()} of ${total.toLocaleString()} messages no longer fit in the prompt.`,
      effect: t`Memory brings back those that bear on the latest messages, in this chat. It takes up to ${tokensLabel(budgetWithin(room.tokens))} of each prompt, and calls no model.`,
      examples: example && [
        t`Message ${example.message.messageId} could come back now: “${truncate(example.text, { length: QUOTED_LENGTH, omission: '…', separator: ' ' })}”`,
      ],
      method: t`Computed from the length of your messages, and the ${tokensLabel(room.tokens)} that a prompt may have.`,
      choice,
    };
  });
}
