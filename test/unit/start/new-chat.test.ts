import { expect, test, vi } from 'vitest';
import { openNewChat, openNewChatWith } from '../../../client-extension/host/chat/new-chat';

const host = vi.hoisted(() => ({}));
vi.mock('../../../client-extension/host/context', () => ({ context: () => host, hostModule: async () => host }));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

/** A played chat with Marlow is open. */
function aHost(changes = {}) {
  vi.stubGlobal('document', { body: { dataset: {} } });
  return Object.assign(host, {
    characters: ['Marlow', 'Ines'].map((name) => ({ name, avatar: `${name}.png` })),
    groups: [],
    characterId: 0,
    chatId: 'Quay',
    chat: [{ mes: 'Hello.', is_user: true }],
    selectCharacterById: async (characterId) => Object.assign(host, { characterId }),
    doNewChat: async () => Object.assign(host, { chat: [] }),
    ...changes,
  });
}

test("a card's character gets a new chat in place of the played one", async () => {
  aHost();
  await openNewChatWith({ name: 'Ines' });
  expect(host).toMatchObject({ characterId: 1, chat: [] });
});

test('a played chat does not pass for a new one when SillyTavern declines to start that', async () => {
  aHost({ doNewChat: async () => {} });
  await expect(openNewChatWith({ name: 'Ines' })).rejects.toThrow('did not start a new chat');
});

test('no chat is started with another character when SillyTavern ignores the choice', async () => {
  aHost({ selectCharacterById: async () => {} });
  await expect(openNewChat('Ines.png')).rejects.toThrow('did not open the chat with Ines');
  expect(host.chat).toHaveLength(1);
});
