import { context, hostModule } from '../context';
import { postOrRefuse } from '../requests';
import { t } from '../translate';
import { installedCharacters } from './characters';
import { chatOwner, isNewChat, isReplyUnderWay, openChatId } from './chat';
import type { ChatPlace } from './chat-files';

/** A character card's fields, under SillyTavern's names. */
export interface CharacterCard {
  readonly name: string;
  readonly description: string;
  readonly scenario: string;
  readonly first_mes: string;
}

interface Navigation {
  getCharacters(): Promise<void>;
  selectCharacterById(index: number, options: { switchMenu: boolean }): Promise<void>;
  openCharacterChat(name: string): Promise<void>;
  openGroupChat(group: string, name: string): Promise<void>;
  executeSlashCommandsWithOptions(script: string): Promise<unknown>;
}

function requireNoReply(): void {
  if (isReplyUnderWay()) throw new Error(t`Wait for the reply to end, then try again.`);
}

async function openCharacter(avatar: string): Promise<void> {
  const index = installedCharacters().findIndex((character) => character.avatar === avatar);
  const isOpen = () => chatOwner()?.key === `character:${avatar}`;
  if (!isOpen()) await context<Navigation>().selectCharacterById(index, { switchMenu: false });
  // SillyTavern ignores a choice of character while it saves a chat.
  if (isOpen()) return;
  throw new Error(
    t`SillyTavern did not open the chat with ${installedCharacters()[index]?.name ?? avatar}. Try again.`,
  );
}

async function openGroup(id: string): Promise<void> {
  const groups = await hostModule<{ openGroupById(id: string): Promise<unknown> }>('/scripts/group-chats.js');
  await groups.openGroupById(id);
}

/** Opens a saved chat, or throws if SillyTavern declines, as it does while it saves another. */
export async function openChatFile({ name, avatar = '', group }: ChatPlace): Promise<void> {
  requireNoReply();
  const isOwnerOpen = () => chatOwner()?.key === (group === undefined ? `character:${avatar}` : `group:${group}`);
  await (group === undefined ? openCharacter(avatar) : openGroup(group));
  // Neither call below checks whose chat is open. The wrong owner's next save would store these messages in its file.
  if (isOwnerOpen()) {
    const host = context<Navigation>();
    await (group === undefined ? host.openCharacterChat(name) : host.openGroupChat(group, name));
  }
  if (!isOwnerOpen() || openChatId() !== name) throw new Error(t`SillyTavern did not open “${name}”. Try again.`);
}

/** Scrolls to a message of the open chat, which SillyTavern first draws if it is not among those shown. */
export async function jumpToMessage(messageId: number): Promise<void> {
  await context<Navigation>().executeSlashCommandsWithOptions(`/chat-jump ${messageId}`);
}

/** Opens an unplayed chat with this character, or else with the open chat's. One that is open already is kept. */
export async function openNewChat(avatar?: string): Promise<void> {
  requireNoReply();
  if (avatar !== undefined) await openCharacter(avatar);
  if (chatOwner() && !isNewChat()) await (await hostModule<{ doNewChat(): Promise<void> }>('/script.js')).doNewChat();
  // SillyTavern declines in silence, as while a character is being created.
  if (openChatId() === undefined || !isNewChat()) throw new Error(t`SillyTavern did not start a new chat.`);
}

async function createCharacter({ name, ...fields }: CharacterCard): Promise<string> {
  const card = { ch_name: name, ...fields };
  const avatar = await (await postOrRefuse('/api/characters/create', card, t`${name} could not be added.`)).text();
  await context<Navigation>().getCharacters();
  return avatar;
}

/** As `openNewChat`, with the character of this card's name, who is added if there is none. */
export async function openNewChatWith(card: CharacterCard): Promise<void> {
  requireNoReply();
  const installed = installedCharacters().find(({ name }) => name === card.name);
  await openNewChat(installed?.avatar ?? (await createCharacter(card)));
}
