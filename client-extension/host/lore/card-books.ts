// The lorebook inside a character's card. SillyTavern never scans it: it offers it for import with the card.
import { isEqual } from 'lodash-es';
import { verbatim } from '../../../shared/errors/message';
import { Refusal } from '../../../shared/errors/refusal';
import { isObject, type JsonObject } from '../../../shared/lore/json-object';
import { context, hostModule } from '../context';
import { postOrRefuse } from '../requests';
import { t } from '../translate';

export interface Card {
  readonly name: string;
  /** Whatever the card has under `character_book`. */
  readonly book: unknown;
  /** The character's primary World Info file, from which SillyTavern fills `book` each time that it saves the card. */
  readonly world: string | undefined;
}

interface StoredCard {
  readonly name: string;
  readonly json_data: string;
  readonly data?: { readonly character_book?: unknown; readonly extensions?: { readonly world?: string } };
}

interface CardContext {
  readonly accountStorage: { setItem(key: string, value: string): void };
}

const post = (action: string, body: object, failure: string) =>
  postOrRefuse(`/api/characters/${action}`, body, failure);

async function fetchStored(avatar: string): Promise<StoredCard> {
  return (await post('get', { avatar_url: avatar }, t`The card “${avatar}” could not be read.`)).json();
}

/** The card as the server has it now. */
export async function fetchCard(avatar: string): Promise<Card> {
  const { name, data } = await fetchStored(avatar);
  return { name, book: data?.character_book, world: data?.extensions?.world || undefined };
}

/** The character panel saves the whole card from its own copy, which would put the old book back. */
async function refreshInPage(avatar: string, { json_data }: StoredCard): Promise<void> {
  const field = (id: string) => document.querySelector<HTMLInputElement>(id);
  const copy = field('#character_json_data');
  if (copy && field('#avatar_url_pole')?.value === avatar) copy.value = json_data;
  await (await hostModule<{ getOneCharacter(avatar: string): Promise<void> }>('/script.js')).getOneCharacter(avatar);
}

/** Sets these fields of the card's book, or with `null` removes the book. The rest of the card stays. */
export async function storeCardBook(avatar: string, book: JsonObject | null): Promise<void> {
  const failure = t`The card “${avatar}” could not be saved.`;
  const merge = () => post('merge-attributes', { avatar, data: { character_book: book } }, failure);
  const old = (await fetchStored(avatar)).data?.character_book;
  // The server's merge turns a book that is `null` into `{}`, and drops what it was given.
  if (old !== undefined && !isObject(old)) await merge();
  await merge();
  const stored = await fetchStored(avatar);
  // The server reports success even if it could not write the file.
  const written = stored.data?.character_book;
  if (!isEqual(isObject(written) ? written.entries : undefined, book?.entries))
    throw new Refusal('unavailable', verbatim(failure));
  // SillyTavern would offer to import the book here too, over any World Info file of its name.
  context<CardContext>().accountStorage.setItem(`AlertWI_${avatar}`, 'true');
  await refreshInPage(avatar, stored);
}

/** The PNG that SillyTavern's own export gives. */
export async function exportCard(avatar: string): Promise<Uint8Array> {
  const response = await post(
    'export',
    { format: 'png', avatar_url: avatar },
    t`The card “${avatar}” could not be read.`,
  );
  return new Uint8Array(await response.arrayBuffer());
}
