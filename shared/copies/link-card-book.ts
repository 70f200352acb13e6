import { strFromU8, strToU8 } from 'fflate';
import encodeChunks from 'png-chunks-encode';
import extractChunks from 'png-chunks-extract';

const LATIN_1 = true;

function withLink(json: string): string {
  const card = JSON.parse(json);
  const { character_book: book, extensions, name } = card.data;
  // The name under which SillyTavern imports the book.
  const world = book?.name || `${name}'s Lorebook`;
  return book ? JSON.stringify({ ...card, data: { ...card.data, extensions: { ...extensions, world } } }) : json;
}

/**
 * Names a card's own book as the character's World Info, in a PNG that SillyTavern has exported. Without that, whoever
 * accepts SillyTavern's offer to import the book gets a file that the character does not use.
 */
export function linkCardBook(png: Uint8Array): Uint8Array {
  const chunks = extractChunks(png).map(({ name, data }) => {
    const [keyword, base64] = name === 'tEXt' ? strFromU8(data, LATIN_1).split('\0') : [];
    if (base64 === undefined || (keyword !== 'chara' && keyword !== 'ccv3')) return { name, data };
    const json = withLink(strFromU8(strToU8(atob(base64), LATIN_1)));
    return { name, data: strToU8(`${keyword}\0${btoa(strFromU8(strToU8(json), LATIN_1))}`, LATIN_1) };
  });
  return encodeChunks(chunks);
}
