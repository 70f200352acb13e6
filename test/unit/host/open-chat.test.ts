import { expect, test, vi } from 'vitest';
import { openChatFile, openNewChat, openNewChatWith } from '../../../client-extension/host/chat/open-chat';

const host = vi.hoisted(() => ({}));
vi.mock('../../../client-extension/host/context', () => ({ context: () => host, hostModule: async () => host }));
vi.mock('../../../client-extension/host/translate', () => ({ t: String.raw }));

/** A played chat with Marlow is open. */
function aHost(changes = {}) {
  vi.stubGlobal('document', { body: { dataset: {} } });
  return Object.assign(host, {
    characters: ['Marlow', 'Ines'].map((name) => ({ name, avatar: `${name}.png` })),
    groups: [{ id: '17', name: 'The crew' }],
    groupId: undefined,
    characterId: 0,
    chatId: 'Quay',
    chat: [{ mes: 'Hello.', is_user: true }],
    selectCharacterById: async (characterId) => Object.assign(host, { characterId }),
    openGroupById: async (groupId) => Object.assign(host, { groupId }),
    openCharacterChat: async (chatId) => Object.assign(host, { chatId }),
    openGroupChat: async (_group, chatId) => Object.assign(host, { chatId }),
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

const OF_INES = { name: 'Mill', avatar: 'Ines.png' };
const OF_THE_CREW = { name: 'Mill', group: '17' };

test.each([
  [OF_INES, { characterId: 1 }],
  [OF_THE_CREW, { groupId: '17' }],
])('the saved chat %j is opened with its owner', async (place, owner) => {
  aHost();
  await openChatFile(place);
  expect(host).toMatchObject({ ...owner, chatId: 'Mill' });
});

test.each([
  ['selectCharacterById', OF_INES],
  ['openGroupById', OF_THE_CREW],
  ['openGroupChat', OF_THE_CREW],
])('when SillyTavern ignores %s, the user is told and no other messages replace the open ones', async (call, place) => {
  aHost({ [call]: async () => {} });
  await expect(openChatFile(place)).rejects.toThrow('did not open');
  expect(host.chatId).toBe('Quay');
});

test('no other chat of the same character is opened while a reply is being written into this one', async () => {
  aHost();
  document.body.dataset.generating = 'true';
  await expect(openChatFile({ name: 'Mill', avatar: 'Marlow.png' })).rejects.toThrow('Wait for the reply');
  expect(host.chatId).toBe('Quay');
});
