import { context, hostModule } from '../context';
import { postOrRefuse } from '../requests';
import { t } from '../translate';
import { installedCharacters } from './characters';
import { chatOwner, isNewChat, isReplyUnderWay, openChatId } from './chat';

/** A character card's fields, under SillyTavern's names. */
export interface CharacterCard {
  readonly name: string;
  readonly description: string;
  readonly scenario: string;
  readonly first_mes: string;
}

interface Characters {
  getCharacters(): Promise<void>;
  selectCharacterById(index: number, options: { switchMenu: boolean }): Promise<void>;
}

function requireNoReply(): void {
  if (isReplyUnderWay()) throw new Error(t`Wait for the reply to end, then try again.`);
}

async function openCharacter(avatar: string): Promise<void> {
  const index = installedCharacters().findIndex((character) => character.avatar === avatar);
  const isOpen = () => chatOwner()?.key === `character:${avatar}`;
  if (!isOpen()) await context<Characters>().selectCharacterById(index, { switchMenu: false });
  // SillyTavern ignores a choice of character while it saves a chat.
  if (isOpen()) return;
  throw new Error(
    t`SillyTavern did not open the chat with ${installedCharacters()[index]?.name ?? avatar}. Try again.`,
  );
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
  await context<Characters>().getCharacters();
  return avatar;
}

/** As `openNewChat`, with the character of this card's name, who is added if there is none. */
export async function openNewChatWith(card: CharacterCard): Promise<void> {
  requireNoReply();
  const installed = installedCharacters().find(({ name }) => name === card.name);
  await openNewChat(installed?.avatar ?? (await createCharacter(card)));
}
