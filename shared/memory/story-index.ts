import { append } from '../engine/collections/append';
import type { Pause } from '../engine/time-slices';
import { isStoryMessage, type Message } from '../lore/message';
import { checksumOf } from '../text/checksum';
import { messagePassages } from './message-passages';
import { worthOf } from './passage-worth';
import { TextIndex } from './text-index';

/** The messages of one chat of the story. */
export interface ChatMessages {
  /** The name of an earlier chat. The open one has none. */
  readonly name?: string;
  readonly messages: readonly Message[];
}

export interface MessageReader {
  /** The text as the model read it. */
  text(message: Message): string;
  /** The day on which it was sent, as `2023-05-08`. */
  day(message: Message): string | undefined;
}

export interface IndexedMessage {
  source: Message;
  chat: ChatMessages['name'];
  /** Its number in its chat, and its place in the whole story. */
  messageId: number;
  order: number;
  /** What was indexed. The host edits and swipes `source` in place. */
  readonly indexed: Pick<Message, 'name' | 'mes' | 'send_date'> & { readonly recallable: boolean };
  /** A checksum of its side and time, which an edit or a rename keeps and a swipe does not. */
  readonly stamp: number;
  readonly day: string | undefined;
  readonly passages: IndexedPassage[];
}

export interface IndexedPassage {
  /** Its id in `StoryIndex.texts`. */
  readonly id: number;
  readonly message: IndexedMessage;
  /** Its place among its message's passages. */
  readonly part: number;
  readonly text: string;
  readonly checksum: number;
  readonly asks: boolean;
  /** See `worthOf`. */
  readonly worth: number;
}

/** How a pin or a record names a passage. It holds no message number, so it outlasts the deletion of other messages. */
export type PassageRef = readonly [stamp: number, checksum: number, part: number];

export const passageRef = ({ message, checksum, part }: IndexedPassage): PassageRef => [message.stamp, checksum, part];

export const byStoryOrder = (one: IndexedPassage, other: IndexedPassage): number =>
  one.message.order - other.message.order || one.part - other.part;

const isUnchanged = ({ indexed }: IndexedMessage, message: Message): boolean =>
  indexed.mes === message.mes &&
  indexed.name === message.name &&
  indexed.send_date === message.send_date &&
  indexed.recallable === isStoryMessage(message);

/** Every passage of a story. It is derived from the messages, so it follows swipes, edits and deletes by itself. */
export class StoryIndex {
  readonly texts = new TextIndex();
  /** In story order, both. */
  readonly messages: IndexedMessage[] = [];
  readonly passages: IndexedPassage[] = [];
  /** The name of everyone who has spoken. */
  readonly speakers = new Set<string>();
  readonly #reader: MessageReader;

  constructor(reader: MessageReader) {
    this.#reader = reader;
  }

  /** Indexes what has changed. Do not read the index, or update it again, until this has resolved. */
  async update(chats: readonly ChatMessages[], pause: Pause): Promise<void> {
    let order = 0;
    let displaced: Map<string, IndexedMessage[]> | undefined;
    for (const { name: chat, messages } of chats) {
      for (let messageId = 0; messageId < messages.length; messageId++, order++) {
        const source = messages[messageId] as Message;
        let message = this.messages[order];
        if (!message || !isUnchanged(message, source)) {
          displaced ??= this.#cutFrom(order);
          message = takeUnchanged(displaced, source) ?? (await this.#index(source, pause));
          this.messages.push(message);
          for (const passage of message.passages) this.passages.push(passage);
        }
        message.source = source;
        message.chat = chat;
        message.messageId = messageId;
        message.order = order;
      }
    }
    const gone = [...(displaced ?? this.#cutFrom(order)).values()].flat().flatMap(({ passages }) => passages);
    for (const { id, text } of gone.sort((one, other) => other.id - one.id)) {
      this.texts.remove(id, text);
      await pause();
    }
  }

  /** A number that is the same for as long as the story's texts, their order and which are hidden stay the same. */
  get fingerprint(): number {
    let hash = 0;
    for (const { passages, source } of this.messages) {
      hash = (Math.imul(hash, 31) + (passages[0]?.id ?? -1) * 2 + (source.is_system ? 1 : 0)) | 0;
    }
    return hash;
  }

  /** For each, the passage with that text. After an edit it is the one in its place, if the time tells its message. */
  find(refs: readonly PassageRef[]): (IndexedPassage | undefined)[] {
    const byStamp = new Map(refs.map(([stamp]): [number, IndexedMessage[]] => [stamp, []]));
    if (refs.length > 0) for (const message of this.messages) byStamp.get(message.stamp)?.push(message);
    return refs.map(([stamp, checksum, part]) => {
      const stamped = byStamp.get(stamp) ?? [];
      const hasText = (passage: IndexedPassage) => passage.checksum === checksum;
      const same = stamped.find(({ passages }) => passages.some(hasText))?.passages.find(hasText);
      const [only, other] = stamped;
      if (same || !only || other || only.indexed.send_date === undefined) return same;
      return only.passages[part] ?? only.passages.at(-1);
    });
  }

  /** Takes out the messages from this place on, and returns them by their text. */
  #cutFrom(order: number): Map<string, IndexedMessage[]> {
    const byText = new Map<string, IndexedMessage[]>();
    for (const message of this.messages.splice(order).reverse()) {
      this.passages.length -= message.passages.length;
      append(byText, message.indexed.mes, message);
    }
    return byText;
  }

  async #index(source: Message, pause: Pause): Promise<IndexedMessage> {
    const { name, mes, send_date } = source;
    const recallable = isStoryMessage(source);
    const message: IndexedMessage = {
      source,
      chat: undefined,
      messageId: 0,
      order: 0,
      indexed: { name, mes, send_date, recallable },
      stamp: checksumOf(`${source.is_user === true} ${send_date}`),
      day: this.#reader.day(source),
      passages: [],
    };
    if (!recallable || typeof mes !== 'string') return message;
    if (name) this.speakers.add(name);
    for (const [part, text] of messagePassages(this.#reader.text(source)).entries()) {
      const id = this.texts.add(text);
      const worth = worthOf(text);
      message.passages.push({ id, message, part, text, checksum: checksumOf(text), asks: /[?？]/.test(text), worth });
      await pause();
    }
    return message;
  }
}

function takeUnchanged(byText: Map<string, IndexedMessage[]>, source: Message): IndexedMessage | undefined {
  const alike = byText.get(source.mes) ?? [];
  const at = alike.findLastIndex((message) => isUnchanged(message, source));
  return at < 0 ? undefined : alike.splice(at, 1)[0];
}
