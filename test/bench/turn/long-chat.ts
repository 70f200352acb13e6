import { IndexedBook } from '../../../shared/engine/indexed-book';
import { scan } from '../../../shared/engine/scan';
import { DEFAULT_SETTINGS } from '../../../shared/lore/book';
import { fromNativeEntry, type NativeEntry } from '../../../shared/lore/native-entry';
import { timersOf } from '../../../shared/record/chat-timers';
import { trimOldRecords } from '../../../shared/record/maintenance';
import { makeRecord } from '../../../shared/record/make-record';
import { writeRecord } from '../../../shared/record/record';
import { randomId } from '../../../shared/text/random-id';
import { anInput, somePorts } from '../../support/engine';
import { CHARACTER, USER_NAME } from '../../support/host/host';
import { largeBook } from '../lore-step/workload';

export const BOOK_NAME = 'Story lore';
/** SillyTavern's default share of the rig's context of 32k. */
const BUDGET = 8117;

export interface Story {
  /** They are repeated to length. Replies stand at the even places. */
  readonly messages: readonly { readonly mes: string }[];
  readonly book: { readonly entries: Record<string, NativeEntry> };
}

/** The story with its book filled up to `size` entries. Its messages name none of the added ones. */
export function withEntries(story: Story, size: number): Story {
  const own = Object.values(story.book.entries);
  const added = Object.values(largeBook({ size }).entries).slice(own.length);
  const entries = [...own, ...added].map((entry, uid) => [uid, { ...entry, uid }]);
  return { ...story, book: { entries: Object.fromEntries(entries) } };
}

/** The number keeps a repeated text from being found in SillyTavern's cache of token counts. */
export const textAt = ({ messages }: Story, at: number): string => `${messages[at % messages.length].mes} (${at})`;

/** A chat with every field that SillyTavern 1.19.0 writes, and one swipe for each reply. */
export function longChat(story: Story, length: number) {
  return Array.from({ length }, (_, at) => {
    const mes = textAt(story, at);
    const send_date = new Date(Date.UTC(2024, 0, 1) + at * 600_000).toISOString();
    if (at % 2 === 1) {
      const extra = { isSmallSys: false, reasoning: '' };
      return { name: USER_NAME, is_user: true, is_system: false, send_date, mes, extra };
    }
    const times = { send_date, gen_started: send_date, gen_finished: send_date };
    const extra = { api: 'custom', model: 'gpt-4', reasoning: '', reasoning_duration: null, reasoning_signature: null };
    const swipes = { swipe_id: 0, swipes: [mes], swipe_info: [{ ...times, extra: { ...extra } }] };
    return { name: CHARACTER.name, is_user: false, mes, title: '', ...times, extra, ...swipes };
  });
}

/** The same chat as play with RoleForge leaves it: each reply has the record of a real scan of the messages before it. */
export async function recordedChat(story: Story, length: number) {
  const book = new IndexedBook(
    { id: BOOK_NAME, name: BOOK_NAME, native: true, settings: DEFAULT_SETTINGS.sillytavern },
    Object.values(story.book.entries).map((entry) => fromNativeEntry(entry, Number(entry.uid))),
  );
  const ports = somePorts({ countTokens: async (text) => Math.ceil(text.length / 4) });
  const messages = [];
  for (const message of longChat(story, length)) {
    if (!message.is_user && messages.length > 0) {
      const lines = messages.slice(-2).map(({ name, mes }) => `${name}: ${mes}`);
      const result = await scan(anInput(book, lines, { budget: BUDGET, timers: timersOf(messages, 'normal') }), ports);
      const detail = { at: message.send_date, engine: 'sillytavern', trigger: 'normal', budget: BUDGET } as const;
      const metadata = { ...detail, id: randomId(), messages, length: messages.length, asSaved: (entry) => entry };
      writeRecord(message, makeRecord(result, metadata, { unplaced: new Map(), passages: [] }));
    }
    messages.push(message);
    trimOldRecords(messages);
  }
  return messages;
}
