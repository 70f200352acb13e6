import { setMaxListeners } from 'node:events';
import { expect, test, vi } from 'vitest';
import { memoryOffer } from '../../../client-extension/features/memory/memory-offer';
import { ChatMemory } from '../../../client-extension/features/memory/recall/chat-memory';
import { dropEmbeddings } from '../../../client-extension/features/memory/recall/similar-passages';
import { onChatNameFreed } from '../../../client-extension/host/chat/chat-events';
import { notePresence } from '../../../client-extension/host/chat/group-presence';
import { FakeHost } from '../generation/fake-host';
import { padding, said, typed } from './a-story';

vi.mock('../../../client-extension/host/lore/world-info-modules', () => {
  const regex = { getRegexedString: (text) => text, getRegexScripts: () => [], regex_placement: {} };
  const modules = { regex, script: { getMaxPromptTokens: () => 100_000 } };
  return { worldInfoModules: () => modules, loadWorldInfoModules: async () => modules };
});

vi.mock('../../../client-extension/host/prompt/prompt-room', () => ({
  promptRoom: async () => ({ tokens: 1000, standing: [], sizeOfMessage: () => 10 }),
}));

const { signal } = new AbortController();
setMaxListeners(0, signal);

function aHost(fields = {}) {
  const host = Object.assign(new FakeHost([]), { saveMetadata() {}, getCurrentChatId: () => 'Quay' }, fields);
  vi.stubGlobal('SillyTavern', { getContext: () => host });
  return host;
}

test('a swipe follows a mark or an edit, however many better matches the prompt holds', async () => {
  const old = ['A herring swam far out, past the pier.', 'A herring lay long in the salt barrel.'].map((mes) =>
    said(mes, { is_system: true }),
  );
  const held = Array.from({ length: 120 }, (_, at) => said(`Herring h${at}.`));
  const chat = [...old, ...padding(300), ...held, typed('Where is the herring?')];
  aHost({ chat });
  const memory = new ChatMemory({}, 'Quay', signal);
  const recalled = async () => (await memory.recall({ trigger: 'swipe', speaker: {}, messages: chat }, signal))[0];
  const first = await recalled();
  expect(first.text).toMatch(/pier.*salt/s);
  expect(await recalled()).toBe(first);

  await memory.story.mark(await memory.story.read(({ index }) => index.passages[0]), 'forgotten');
  expect((await recalled()).text).not.toContain('pier');
  old[1].mes = 'A herring lay long in the brine barrel.';
  expect((await recalled()).text).toContain('brine');
});

test.each([
  ['nobody is away', {}, undefined],
  ['a member is muted', { disabled_members: ['Ines.png'] }, ['Marlow.png']],
  ['one who spoke has left', { members: ['Marlow.png'] }, ['Marlow.png']],
])('with memory off, who was there is noted only if needed: %s', async (_, group, present) => {
  const { chat, eventSource } = aHost({
    groupId: 'crew',
    groups: [{ id: 'crew', members: ['Marlow.png', 'Ines.png'], ...group }],
    chat: [said('Hello.', { original_avatar: 'Ines.png' }), typed('A secret.')],
  });
  vi.stubGlobal('document', { body: { dataset: {} } });
  notePresence(() => false, signal);
  await eventSource.emit('MESSAGE_SENT', 1);
  expect(chat[1].extra?.roleforgePresent).toEqual(present);
});

test('the embeddings under a renamed chat’s old name are deleted', async () => {
  const { eventSource } = aHost({
    extensionSettings: { roleforge: { memoryCollections: { Quay: 1, Other: 1 } } },
    getRequestHeaders: () => ({}),
  });
  const fetch = vi.fn(async () => Response.json({}));
  vi.stubGlobal('fetch', fetch);
  onChatNameFreed(dropEmbeddings, signal);
  await eventSource.emit('CHAT_RENAMED', { oldFileName: 'Quay.jsonl', newFileName: 'Pier.jsonl' });
  expect(fetch.mock.calls.map(([url]) => url)).toEqual(['/api/vector/purge']);
});

test('the Start tab offers memory for a hidden message, and not for a comment', async () => {
  const chat = [said('Welcome.'), said('A note.', { is_system: true, extra: { type: 'comment' } }), typed('Hello.')];
  aHost({ chat, chatId: 'Quay' });
  expect(await memoryOffer({})).toMatchObject({ worth: 0, result: 'The whole chat still fits in the prompt.' });
  chat[0].is_system = true;
  expect((await memoryOffer({})).result).toBe('About 1 of 2 messages no longer fit in the prompt.');
});
