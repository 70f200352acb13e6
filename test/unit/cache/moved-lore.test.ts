import { afterEach, expect, test, vi } from 'vitest';
import { cacheFriendly } from '../../../client-extension/generation/cache/cache-setting';
import { MOVED_LORE } from '../../../client-extension/host/prompt/prompt-arranger';
import { FakeHost } from '../generation/fake-host';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => ({
  loadWorldInfoModules: async () => {},
  worldInfoModules: () => FakeHost.modules,
}));

afterEach(() => {
  cacheFriendly().value = false;
});

const ENTRIES = [
  { key: ['ferry'], content: 'After.', insertion_position: 'After Char Defs', insertion_order: 1 },
  { key: ['ferry'], content: 'Second.', insertion_position: 'Before Char Defs', insertion_order: 20 },
  { key: ['ferry'], content: 'First.', insertion_position: 'Before Char Defs', insertion_order: 10 },
  { key: ['ferry', 'fog'], content: 'Deep.', insertion_position: '@D:3 system' },
];

/** Starts a host with the switch on. `moved` gets what each prompt was built with after its last message. */
function cachingHost(options = {}, entries = ENTRIES) {
  const host = new FakeHost(entries).start(options);
  cacheFriendly().value = true;
  const moved = [];
  host.eventSource.makeFirst('GENERATE_AFTER_DATA', () => moved.push(host.extensionPrompts[MOVED_LORE]?.value ?? ''));
  const say = (mes, type = 'normal') => {
    host.chat.push({ name: 'Wren', is_user: true, mes });
    return host.request(type);
  };
  return { host, moved, say };
}

test.each([true, false])(
  'moved entries keep their order, and other extensions see their own positions (our engine: %s)',
  async (ourEngine) => {
    const { host, moved, say } = cachingHost({ ourEngine });
    const positions = {};
    host.once('WORLD_INFO_ACTIVATED', (entries) =>
      entries.map(({ uid, position }) => Object.assign(positions, { [uid]: position })),
    );
    await say('The ferry.');
    await say('Nothing.');
    expect(moved).toEqual(['First.\nSecond.\nAfter.', '']);
    expect(positions).toEqual({ 0: 1, 1: 0, 2: 0, 3: 4 });
  },
);

test("a generation that an entry's Quick Reply runs neither takes the moved lore nor leaves its own", async () => {
  const { host, moved, say } = cachingHost();
  host.once('WORLD_INFO_ACTIVATED', () => say('Nothing.', 'quiet'));
  await say('The ferry.');
  host.once('WORLD_INFO_ACTIVATED', () => say('The ferry.', 'quiet'));
  await say('The fog.');
  expect(moved).toEqual(['', 'First.\nSecond.\nAfter.', 'First.\nSecond.\nAfter.', '']);
});

test('a moved entry stays for its Sticky and rests for its Cooldown, as it does in its own place', async () => {
  const entries = [
    { key: ['ferry'], content: 'Ferry.', insertion_position: 'Before Char Defs', sticky: 3, cooldown: 3 },
  ];
  const { host, moved } = cachingHost({}, entries);
  const play = async (playing) => {
    const active = [];
    for (const mes of ['The ferry.', 'Rain.', 'The ferry.', 'The ferry.', 'The ferry.']) {
      active.push((await playing.say(mes)).length);
    }
    return active;
  };
  const withSwitch = await play(host);
  expect(moved).toEqual(['Ferry.', 'Ferry.', '', '', 'Ferry.']);
  cacheFriendly().value = false;
  expect(await play(new FakeHost(entries).start())).toEqual(withSwitch);
});
