import { newEntry } from '../../../shared/lore/entry';
import { DEFAULT_ENTITY_TYPES, parseEntityTypeDefinition } from '../../../shared/story/entities/entity-types';
import { DEFAULT_PROMPTS } from '../../../shared/story/model/prompts';

export const KEYWORDS = ['Vex', 'Lord Vex', 'black tower', 'usurper', 'iron mask', 'conspiracy'];
export const VEX = { title: 'Vex', content: 'Vex plots against the crown.', keywords: KEYWORDS };
export const aGeneratedEntry = (fields = {}) => ({ ...VEX, aliases: [], type: '', constant: false, ...fields });

export const MARA = newEntry(1, {
  title_memo: 'Mara Voss',
  key: ['Mara', 'the Ferrywoman'],
  content: 'Mara Voss runs the ferry. She is alive and well. She owes the guild.',
});

export const aSource = (anchor, messageId = 0) => ({
  anchor,
  chatName: 'Chat',
  messageId,
  speaker: 'Marlow',
  excerpt: '',
});

export const aReply = (anchor, fields = {}) => ({
  name: 'Marlow',
  mes: '…',
  extra: { roleforge: { id: anchor } },
  ...fields,
});

export const anAmendment = (anchor, addition, { outdated = [], target = { book: 'world', uid: 1 } } = {}) => ({
  kind: 'amend',
  target,
  source: aSource(anchor),
  amendment: { title: 'Mara Voss', addition, outdated, aliases: [] },
});

/** A job context whose model gives these replies in order, and then repeats the last. */
export function aJobContext(replies, { contextTokens = 8192, entries = [MARA] } = {}) {
  const asked = [];
  const ask = async (question) => {
    const reply = replies[Math.min(asked.push(question), replies.length) - 1];
    return typeof reply === 'string' ? reply : JSON.stringify(reply);
  };
  return {
    asked,
    model: { contextTokens, ask },
    prompts: DEFAULT_PROMPTS,
    types: DEFAULT_ENTITY_TYPES.map(parseEntityTypeDefinition),
    known: entries.map((entry) => ({ book: 'world', entry })),
  };
}
