import { expect, test, vi } from 'vitest';
import { aLibraryBook, textsIn, withCampaign } from './campaign-host';
import { FakeHost } from './fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));

const LOADED = 'WORLDINFO_ENTRIES_LOADED';
const ferry = (content, fields = {}) => ({ key: ['ferry'], content, ...fields });
const listen = (host, listener) => host.eventSource.on(LOADED, listener);

async function said(host, text) {
  await host.say(text);
  return textsIn(host);
}

test('library entries are copied for the load only while another extension listens', async () => {
  const host = await withCampaign(new FakeHost([]), [aLibraryBook('Cave', [ferry('Ours.')])]);
  const indexOfBook = async () => (await host.generation.activeBooks())[0].book;
  const own = await indexOfBook();
  await host.say('The ferry.');
  expect(host.activated[0]).not.toHaveProperty('roleforgeBook');
  expect(await indexOfBook()).toBe(own);

  listen(host, () => {});

  expect(await indexOfBook()).not.toBe(own);
  expect(await host.load()).toEqual([]);
});

test.each(['roleforge', 'sillytavern'])('a listener that changes nothing changes no prompt (%s)', async (rules) => {
  const books = ['a', 'b'].map((name) => aLibraryBook('Cave', [ferry(`${name}0`), ferry(`${name}1`)], rules));
  const host = await withCampaign(new FakeHost([ferry('Native.')]), books);
  const without = await said(host, 'The ferry.');
  listen(host, () => {});

  expect(without).toHaveLength(5);
  expect(await said(host, 'The ferry.')).toEqual(without);
});

test('edits in place hold for the scan, never add up, and leave the stored book alone', async () => {
  const book = aLibraryBook('Cave', [ferry('Ours.')]);
  const stored = structuredClone(book);
  const host = await withCampaign(new FakeHost([]), [book]);
  const edit = ({ globalLore: [entry] }) => {
    entry.key.push('boat');
    Object.assign(entry, { content: `<${entry.content}>`, note: 'mine' });
  };
  listen(host, edit);

  expect([await said(host, 'A boat.'), await said(host, 'A boat.')]).toEqual([['<Ours.>'], ['<Ours.>']]);
  expect(host.activated).toMatchObject([{ world: 'Cave', note: 'mine' }]);
  expect(host.recorded).toMatchObject([{ book: book.uuid, world: 'Cave' }]);
  expect(book).toEqual(stored);
  host.eventSource.removeListener(LOADED, edit);
  expect([await said(host, 'A boat.'), await said(host, 'The ferry.')]).toEqual([[], ['Ours.']]);
});

test('a book that a listener takes out stays out, and an entry that it repeats is injected once', async () => {
  const books = [aLibraryBook('Cave', [ferry('Cave.')]), aLibraryBook('Quay', [ferry('Quay.')])];
  const host = await withCampaign(new FakeHost([]), books);
  listen(host, ({ globalLore, chatLore }) => {
    globalLore.shift();
    chatLore.push({ ...globalLore[0] });
  });

  expect(await said(host, 'The ferry.')).toEqual(['Quay.']);
});

test('a copy and its original are injected once, though a listener words each book differently', async () => {
  const host = await withCampaign(new FakeHost([ferry('Dusk.')]), [aLibraryBook('Copy', [ferry('Dusk.')])]);
  listen(host, ({ globalLore }) => {
    for (const entry of globalLore) entry.content = `${entry.world}: ${entry.content}`;
  });

  expect(await said(host, 'The ferry.')).toEqual(['Harbour: Dusk.']);
});

test("a listener sees the story's version of an entry", async () => {
  const book = aLibraryBook('Cave', [ferry('Afloat.')]);
  const host = await withCampaign(new FakeHost([]), [book]);
  const overrides = new Map([[book.uuid, [{ ...book.entries[0], content: 'Sunk.' }]]]);
  host.generation.contribute({ name: 'story', overrides: () => overrides }, new AbortController().signal);
  listen(host, ({ globalLore: [entry] }) => Object.assign(entry, { content: `<${entry.content}>` }));

  expect(await said(host, 'The ferry.')).toEqual(['<Sunk.>']);
});

test.each(['GENERATION_AFTER_COMMANDS', 'interceptor', 'WORLDINFO_SCAN_DONE', 'WORLD_INFO_ACTIVATED'])(
  "another extension's scan at %s gets lore for its own text, and the generation keeps its own",
  async (moment) => {
    const book = aLibraryBook('Cave', [ferry('Ferry.'), { key: ['tide'], content: 'Tide.', sticky: 3 }]);
    const host = await withCampaign(new FakeHost([]), [book]);
    let theirs = [];
    const scan = async () => {
      theirs = await host.getWorldInfoPrompt([{ mes: 'The tide.' }], false);
    };
    if (moment === 'interceptor') host.laterInterceptor = scan;
    else host.once(moment, scan);

    expect(await said(host, 'The ferry.')).toEqual(['Ferry.']);
    expect(theirs).toMatchObject([{ content: 'Tide.', sticky: 0 }]);
    expect(host.recorded).toMatchObject([{ uid: 0 }]);
    expect(await said(host, 'Hello.')).toEqual([]);
  },
);

test("another extension's scan is not taken for that of a generation which activated nothing", async () => {
  const host = await withCampaign(new FakeHost([]), [aLibraryBook('Cave', [ferry('Ferry.')])]);
  let theirs = [];
  host.eventSource.makeFirst('GENERATE_AFTER_DATA', async () => {
    theirs = await host.getWorldInfoPrompt([{ mes: 'The ferry.' }], false);
  });

  expect(await said(host, 'Hello.')).toEqual([]);
  expect(theirs).toMatchObject([{ content: 'Ferry.' }]);
  expect(host.recorded).toEqual([]);
});

test('a dry run that scans before or during a generation takes neither its scan nor its record', async () => {
  const host = await withCampaign(new FakeHost([]), [aLibraryBook('Cave', [ferry('Ferry.')])]);
  host.laterInterceptor = () => host.request('normal', true);
  await host.say('The ferry.');
  expect(host.recorded).toMatchObject([{ uid: 0, cause: { reason: 'key' } }]);

  host.once('WORLDINFO_SCAN_DONE', () => host.request('normal', true));
  await host.say('The ferry.');
  expect(host.recorded).toMatchObject([{ uid: 0, cause: { reason: 'key' } }]);
});

test("another extension's scan is not confused with RoleForge's own look at the books", async () => {
  const host = await withCampaign(new FakeHost([{ key: ['tide'] }]), [aLibraryBook('Cave', [ferry('Ferry.')])]);
  let finishFetching = () => {};
  const fetched = new Promise((resolve) => {
    finishFetching = resolve;
  });
  const load = host.load.bind(host);
  const loading = vi.spyOn(host, 'load').mockImplementation(() => fetched.then(load));
  const ours = host.generation.activeBooks();
  await expect.poll(() => loading.mock.calls.length).toBe(1);
  const theirs = host.getWorldInfoPrompt([{ mes: 'The ferry.' }], true);
  await expect.poll(() => loading.mock.calls.length).toBe(2);
  finishFetching();

  expect((await ours).map(({ book }) => book.label.name)).toEqual(['Harbour', 'Cave']);
  expect(await theirs).toMatchObject([{ content: 'Ferry.' }]);
});

test('a listener can force a library entry that it saw, though its book shares a name with another', async () => {
  const host = await withCampaign(new FakeHost([ferry('Native.')]), [aLibraryBook('Harbour', [ferry('Ours.')])]);
  listen(host, ({ globalLore }) => host.eventSource.emit('WORLDINFO_FORCE_ACTIVATE', globalLore.slice(-1)));

  expect(await said(host, 'Hello.')).toEqual(['Ours.']);
});
