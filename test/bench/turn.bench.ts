// The processor time of a whole turn in a long chat, in the browser and on the server, against the bare SillyTavern.
//   npx tsx test/bench/turn.bench.ts [FOLDER] [--homes page,plugin] [--rows 0,1,2] [--turns N] [--messages N] [--entries N] [--unrecorded]
// FOLDER holds tabletop.json: `messages`, and a World Info file as `book`. Without it, the story and the book are made up.
// --entries fills the book up with made-up entries. With --unrecorded the chat was played before RoleForge was installed.
// Each home plays beside a bare host, turn by turn at the same moment, so that both meet the same machine. Linux only.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { meanBy, size } from 'lodash-es';
import { readRecord } from '../../shared/record/record';
import { importBook, playWith } from '../support/browser/lore';
import { type Tavern, withTavern } from '../support/browser/tavern';
import { CHARACTER } from '../support/host/host';
import { largeBook, messagesFor } from './lore-step/workload';
import { BOOK_NAME, longChat, recordedChat, type Story, textAt, withEntries } from './turn/long-chat';
import { processorTime } from './turn/processor-time';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    homes: { type: 'string', default: 'page,plugin' },
    rows: { type: 'string', default: '0,1,2' },
    turns: { type: 'string', default: '12' },
    messages: { type: 'string', default: '5001' },
    entries: { type: 'string', default: '0' },
    unrecorded: { type: 'boolean' },
  },
});
const [folder] = positionals;
const given: Story = folder
  ? JSON.parse(fs.readFileSync(path.join(folder, 'tabletop.json'), 'utf8'))
  : { book: largeBook({ size: 150 }), messages: messagesFor(150, 600, 2).map((mes) => ({ mes })) };
const story = withEntries(given, Number(options.entries));
// It ends with a reply.
const length = Number(options.messages) | 1;

/** These fill SillyTavern's cache of token counts, as earlier play would have. */
const UNTIMED_TURNS = 2;
/** A turn lasts until no request has begun or ended for this long. SillyTavern puts off saves and dry runs for a second. */
const QUIET_MS = 1500;

const ROWS = [
  { name: 'as installed', engine: 'sillytavern', longStory: false },
  { name: 'its engine', engine: 'roleforge', longStory: false },
  { name: 'engine, memory and cache', engine: 'roleforge', longStory: true },
];

/** One of the two tabs, with what its turns have cost so far. */
class Player {
  readonly tavern: Tavern;
  readonly #open = new Set();
  #lastRequestAt = 0;
  #saves = 0;
  #file = '';

  constructor(tavern: Tavern) {
    this.tavern = tavern;
    const note = (request, isOpen: boolean) => {
      this.#lastRequestAt = Date.now();
      if (!isOpen) this.#open.delete(request);
      else if (!request.url().includes('/events')) this.#open.add(request);
      if (isOpen && request.url().endsWith('/api/chats/save')) this.#saves++;
    };
    tavern.page.on('request', (request) => note(request, true));
    tavern.page.on('requestfinished', (request) => note(request, false));
    tavern.page.on('requestfailed', (request) => note(request, false));
  }

  async openChat(name: string, messages: readonly object[]): Promise<void> {
    const chat = [{ chat_metadata: { tainted: true } }, ...messages];
    const { host } = this.tavern;
    await host.api.host('/api/chats/save', { avatar_url: `${CHARACTER.name}.png`, file_name: name, chat });
    await this.tavern.call('/script.js', 'openCharacterChat', name);
    this.#file = path.join(host.accountFolder(), 'chats', CHARACTER.name, `${name}.jsonl`);
  }

  async settle(): Promise<void> {
    this.#lastRequestAt = Date.now();
    while (this.#open.size > 0 || Date.now() - this.#lastRequestAt < QUIET_MS) {
      await sleep(250);
      // A busy page makes no request either.
      const asked = Date.now();
      await this.tavern.page.evaluate('0');
      this.#lastRequestAt += Date.now() - asked;
    }
  }

  async playTurn(at: number) {
    const { tavern } = this;
    tavern.model.reply = textAt(story, at + 1);
    this.#saves = 0;
    const before = await processorTime(tavern);
    const { text } = await tavern.say(textAt(story, at));
    await this.settle();
    const after = await processorTime(tavern);
    const [browser, server] = [after.browser - before.browser, after.server - before.server];
    const last = await tavern.page.evaluate(() => SillyTavern.getContext().chat.at(-1));
    const megabytes = fs.statSync(this.#file).size / 1e6;
    return { browser, server, total: browser + server, saves: this.#saves, megabytes, text, record: readRecord(last) };
  }
}

type Turn = Awaited<ReturnType<Player['playTurn']>>;

const summary = (turns: readonly Turn[]) => ({
  'browser ms': Math.round(meanBy(turns, 'browser')),
  'server ms': Math.round(meanBy(turns, 'server')),
  saves: +meanBy(turns, 'saves').toFixed(1),
  'chat MB': +turns.at(-1).megabytes.toFixed(1),
});

async function measureRow(row: (typeof ROWS)[number], bare: Player, ours: Player): Promise<void> {
  const { tavern } = ours;
  await Promise.all([bare.openChat(row.name, plain), ours.openChat(row.name, recorded)]);
  await tavern.run(`/world state=${row.engine === 'roleforge' ? 'off' : 'on'} silent=true ${BOOK_NAME}`);
  if (row.engine === 'roleforge') await playWith(tavern, [await importBook(tavern, row.name, story.book)]);
  if (row.longStory) await tavern.run('/rf-memory on | /rf-cache on');
  await Promise.all([bare.settle(), ours.settle()]);

  const turns: [Turn, Turn][] = [];
  for (let turn = 0; turn < UNTIMED_TURNS + Number(options.turns); turn++) {
    const at = length + turn * 2;
    const [theirs, own] = await Promise.all([bare.playTurn(at), ours.playTurn(at)]);
    assert.equal(own.record.detail.engine, row.engine);
    assert.equal(own.record.detail.cache.on, row.longStory);
    assert.ok(row.longStory || own.text === theirs.text, 'Both send the same prompt.');
    if (turn >= UNTIMED_TURNS) turns.push([theirs, own]);
  }
  const [theirs, own] = [turns.map(([turn]) => turn), turns.map(([, turn]) => turn)];
  assert.equal(
    own.some(({ record }) => record.detail.passages.some(({ kind }) => kind === 'memory')),
    row.longStory,
  );
  assert.deepEqual(tavern.errors, []);

  const ratios = turns.map(([one, other]) => other.total / one.total);
  const range = [Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(2)).join(' to ');
  const ratio = (meanBy(own, 'total') / meanBy(theirs, 'total')).toFixed(2);
  const entries = meanBy(own, ({ record }) => record.entries.length).toFixed(1);
  console.log(`\n${tavern.host.home}, ${row.name}: ${ratio} times the bare host (turns: ${range}; ${entries} entries)`);
  console.table({ bare: summary(theirs), RoleForge: summary(own) });
}

const plain = longChat(story, length);
const recorded = options.unrecorded ? plain : await recordedChat(story, length);
const earlier = recorded.flatMap((message) => readRecord(message)?.entries ?? []);
console.log(
  `${length} messages, a book of ${size(story.book.entries)}, and ${earlier.length} entries in earlier records`,
);

for (const home of options.homes.split(',')) {
  await withTavern({ extension: false, plugin: false }, (bareTavern) =>
    withTavern({ plugin: home === 'plugin' }, async (tavern) => {
      const [bare, ours] = [new Player(bareTavern), new Player(tavern)];
      for (const one of [bareTavern, tavern]) await one.addNativeBook(BOOK_NAME, story.book);
      for (const row of options.rows.split(',')) await measureRow(ROWS[Number(row)], bare, ours);
    }),
  );
}
