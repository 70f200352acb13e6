import { uniq } from 'lodash-es';
import type { Book, BookSummary } from '../../shared/lore/book';
import { type Entry, entryTitle } from '../../shared/lore/entry';
import { STORY_SO_FAR_HEADING } from '../../shared/story/scenes/running-recap';
import type { Api } from '../../test/support/host/api';
import { type ModelRequest, textOf } from '../../test/support/host/model';
import { LORE } from '../lowwater/lore';
import { nearestSentence, sentencesOf, storySentences, subjectTerms } from './sentences';

export const STORYTELLER = 'scripted-storyteller';

const LABEL = 'This storyteller is a script, not a model. Connect a model under API Connections to play freely.';
const WAITING = '*Ansa waits, pen lifted.* "Name a place or a person, and I will tell you what I can."';
const NOTHING_TO_QUOTE = '*Nothing that reached the storyteller speaks of that.*';
const MEMORIES = /^\[Recalled from earlier in the story:$(.*?)^\]$/ms;

type Lore = Pick<Entry, 'content'> & { readonly title: string };

/** Macros are expanded on the way to the prompt, so only the text between them can be recognised. */
function isInPrompt(prompt: string, { content }: Pick<Entry, 'content'>): boolean {
  const pieces = content.split(/\{\{.*?\}\}/s).map((piece) => piece.trim());
  return pieces.some(Boolean) && pieces.every((piece) => prompt.includes(piece));
}

/** The next generation scans this reply, where a title would activate its entry again. A word joiner prevents that. */
const unscannable = (text: string): string => text.replace(/(\p{L})(\p{L}+)/gu, '$1\u2060$2');

/** A narration not used yet for an entry in the prompt, preferring the ending, and then one that the player has just named. */
function narrate(prompt: string, said: string): string | undefined {
  const sample = LORE.filter((entry) => isInPrompt(prompt, entry));
  if (sample.length === 0) return undefined;
  const notNarrated = sample.filter(({ narration }) => narration && !prompt.includes(narration));
  const named = notNarrated.findLast(({ key = [] }) =>
    key.some((word) => said.toLowerCase().includes(word.toLowerCase())),
  );
  const ending = notNarrated.find(({ isEnding }) => isEnding);
  return (ending ?? named ?? notNarrated[0])?.narration ?? WAITING;
}

/** Outside the mystery there is no set text, so the reply quotes what was recalled, or else the lore. */
function quote(said: string, memories: string, lore: readonly Lore[]): string {
  const asked = subjectTerms(said);
  const recalled = nearestSentence(storySentences(memories), asked);
  if (recalled) return `*It comes back to you, from earlier in the story:* "${recalled}"`;
  const known = nearestSentence(
    lore.flatMap(({ content }) => sentencesOf(content)),
    asked,
  );
  return known ? `*You know this much:* "${known}"` : NOTHING_TO_QUOTE;
}

async function libraryLore(api: Api): Promise<Lore[]> {
  const summaries = await api.get<BookSummary[]>('/lorebooks');
  const books = await Promise.all(summaries.map(({ uuid }) => api.get<Book>(`/lorebooks/${uuid}`)));
  return books.flatMap((book) => book.entries).map((entry) => ({ title: entryTitle(entry), content: entry.content }));
}

async function worldInfoLore(api: Api): Promise<Lore[]> {
  type File = { entries: Record<string, { uid: number; key?: string[]; comment?: string; content?: string }> };
  const listed = await api.host<{ file_id: string }[]>('/api/worldinfo/list', {});
  const files = await Promise.all(listed.map(({ file_id }) => api.host<File>('/api/worldinfo/get', { name: file_id })));
  return files
    .flatMap(({ entries }) => Object.values(entries))
    .map(({ uid, key = [], comment = '', content = '' }) => ({
      title: entryTitle({ uid, key, title_memo: comment }),
      content,
    }));
}

/** Replies with the lore that it finds in the prompt itself, so its report is independent of RoleForge's record. */
export async function tellStory(api: Api, { text: prompt, messages }: ModelRequest): Promise<string> {
  const lastUserMessage = messages.findLast(({ role }) => role === 'user');
  const said = lastUserMessage ? textOf(lastUserMessage) : '';
  const all = await Promise.all([libraryLore(api), worldInfoLore(api)]);
  const lore = all.flat().filter((entry) => isInPrompt(prompt, entry));
  const titles = uniq(lore.map(({ title }) => title));
  const memories = MEMORIES.exec(prompt)?.[1] ?? '';
  const report = [
    titles.length > 0 ? `Lore that reached it: ${titles.join(' · ')}.` : 'No lore reached it.',
    memories && 'Recalled messages reached it.',
    prompt.includes(STORY_SO_FAR_HEADING) && 'Recaps reached it.',
  ];
  const story = narrate(prompt, said) ?? quote(said, memories, lore);
  return `${story}\n\n> ${LABEL}\n> ${unscannable(report.filter(Boolean).join(' '))}`;
}
