import * as z from 'zod';
import type { StoredEntry } from '../lore/book';
import { STRATEGIES } from '../lore/strategy';
import type { Change } from '../story/change';
import type { EntryRequest } from '../story/generate/entry-request';
import { GENERATED_LIMITS, KEYWORDS } from '../story/limits';
import type { Scene } from '../story/scenes/scene';
import type { Lineage, Story, StoryChat } from '../story/story';
import { byBook, byId } from './fields';
import { json, type Route } from './route';

/** Each event's name, with its payload. */
export interface StoryEvents {
  /** The campaign's changes or scenes were modified. */
  'story.changed': { readonly campaignId: number };
  /** A `generate-entry` request waits for a tab to claim it. */
  'story.jobOffered': { readonly jobId: string };
}

export interface EntryJob {
  /** A book's uuid. */
  readonly book: string;
  readonly request: EntryRequest;
}

const token = z.string().min(1).max(100);
const line = z.string().max(1000);
const prose = z.string().max(GENERATED_LIMITS.content * 2);
const words = z.array(line).max(KEYWORDS.max).readonly();
const count = z.int().min(0);
const ids = z.array(z.int()).min(1).max(10_000).readonly();

const source = z.object({ anchor: token, chatName: line, messageId: count, speaker: line, excerpt: line });
const draft = z.object({
  title: line.min(1),
  content: prose.min(1),
  keywords: z.array(line).min(KEYWORDS.min).max(KEYWORDS.max).readonly(),
  aliases: words.default([]),
  type: line.default(''),
  constant: z.boolean().default(false),
});
const amendment = z
  .object({
    title: line,
    addition: prose,
    outdated: z.array(z.string().min(1)).readonly().default([]),
    seen: z.array(count).readonly().optional(),
    aliases: words.default([]),
  })
  .refine(({ addition, outdated }) => addition !== '' || outdated.length > 0, {
    path: ['addition'],
    message: 'an amendment must add something or strike something out',
  });
const target = z.object({ book: z.string(), uid: z.int() });
const proposal = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('new'), draft, target: z.null().default(null), source: source.nullable() }),
  z.object({ kind: z.literal('amend'), amendment, target, source: source.nullable() }),
]);

const sceneEntry = z.object({ uid: z.number(), world: z.string(), comment: z.string(), strategy: z.enum(STRATEGIES) });
const sceneFields = z.object({
  title: line,
  description: prose,
  recap: prose,
  metadata: z.object({ messageCount: count, entries: z.array(sceneEntry).readonly() }),
});

const byChat = byId.extend({ chatId: token });
const chatState = z.object({
  name: line,
  messageCount: count,
  anchors: z.array(token).max(1_000_000).readonly(),
  branchOf: z.object({ id: token.optional(), name: line }).optional(),
  /** The chat had been played before it was bound to the campaign. */
  joinedLate: z.boolean().optional(),
});
export type ChatState = z.output<typeof chatState>;
const chatStatePatch = chatState
  .pick({ name: true, messageCount: true })
  .extend({ kept: count, checksum: count, added: chatState.shape.anchors });
export type ChatStatePatch = z.output<typeof chatStatePatch>;
const byJob = z.object({ jobId: token });
const jobOutcome = z.union([
  /** `campaignId` names the campaign whose journal lists the new entry. */
  z.object({ draft, campaignId: z.int().optional() }),
  z.object({ refusal: z.object({ kind: z.enum(['invalid', 'unreadable', 'unavailable']), message: z.string() }) }),
]);
export type JobOutcome = z.output<typeof jobOutcome>;

export const storyRoutes = {
  getStory: { method: 'GET', path: '/campaigns/:id/story', params: byId, output: json<Story>() },

  /** Atomic. Changes wait for review unless `apply` is set. A new entry goes to `book`, or to the campaign's own. */
  addChanges: {
    method: 'POST',
    path: '/campaigns/:id/story/changes',
    params: byId,
    body: z.object({
      proposals: z.array(proposal).max(10_000).readonly(),
      apply: z.boolean().default(false),
      book: z.string().optional(),
      reading: z.object({ anchor: token, characters: count, texts: z.array(count).readonly().optional() }).optional(),
    }),
    status: 201,
    output: json<Change[]>(),
  },
  /** Rewrites an amendment, or a new entry that is not yet in a book. */
  editChange: { method: 'PUT', path: '/story/changes/:id', params: byId, body: proposal, output: json<Change>() },
  /** Atomic. `undo` takes a change one step back: out of canon if it was promoted, else out of the story. */
  decideChanges: {
    method: 'POST',
    path: '/story/changes/decide',
    body: z.object({ ids, decision: z.enum(['accept', 'dismiss', 'undo']) }),
    output: json<Change[]>(),
  },
  /** Writes one entry's changes into it, in the order given. An entry that the story made moves to the book `to`. */
  promoteChanges: {
    method: 'POST',
    path: '/story/changes/promote',
    body: z.object({ ids, to: z.string().optional() }),
    output: json<Change[]>(),
  },

  addScene: {
    method: 'POST',
    path: '/campaigns/:id/story/scenes',
    params: byId,
    body: sceneFields.extend({ source }),
    status: 201,
    output: json<Scene>(),
  },
  updateScene: {
    method: 'PATCH',
    path: '/story/scenes/:id',
    params: byId,
    body: sceneFields.partial(),
    output: json<Scene>(),
  },
  /** Makes a scene end at another message of the chat `chatId`. If another chat has the scene too, a copy is moved. */
  moveScene: {
    method: 'PUT',
    path: '/story/scenes/:id/source',
    params: byId,
    body: z.object({ chatId: token, source, metadata: sceneFields.shape.metadata }),
    output: json<Scene>(),
  },
  deleteScene: { method: 'DELETE', path: '/story/scenes/:id', params: byId, output: json<Scene>() },

  /** The campaign's chats that have been played, the latest first. */
  listStoryChats: { method: 'GET', path: '/campaigns/:id/story/chats', params: byId, output: json<StoryChat[]>() },
  getLineage: { method: 'GET', path: '/campaigns/:id/story/chats/:chatId', params: byChat, output: json<Lineage>() },
  /** A chat that is new to the campaign continues from the one played last, unless it is a branch or joined late. */
  registerChat: {
    method: 'PUT',
    path: '/campaigns/:id/story/chats/:chatId',
    params: byChat,
    body: chatState,
    output: json<Lineage & { readonly isNew: boolean }>(),
  },
  /** Stores the chat's state, and makes it the one played last. */
  putChatState: {
    method: 'PUT',
    path: '/campaigns/:id/story/chats/:chatId/state',
    params: byChat,
    body: chatState,
    output: json<StoryChat>(),
  },
  /** As `putChatState`, given only the difference. Refused with 409 if the stored anchors are not the expected ones. */
  patchChatState: {
    method: 'PATCH',
    path: '/campaigns/:id/story/chats/:chatId/state',
    params: byChat,
    body: chatStatePatch,
    output: json<StoryChat>(),
  },
  /** Makes the chat continue from the present end of another, or with `null` from nothing. */
  continueChat: {
    method: 'PUT',
    path: '/campaigns/:id/story/chats/:chatId/past',
    params: byChat,
    body: z.object({ from: token.nullable() }),
    output: json<Lineage>(),
  },

  /** One of the account's open tabs asks the model. The answer comes once the entry is stored. */
  generateEntry: {
    method: 'POST',
    path: '/lorebooks/:uuid/generate-entry',
    params: byBook,
    body: z.object({ prompt: z.string().max(GENERATED_LIMITS.content) }),
    status: 201,
    output: json<StoredEntry>(),
  },
  /** The first tab to ask gets the job. One that cannot do it gives its `obstacle`, and gets none. */
  claimJob: {
    method: 'POST',
    path: '/story/jobs/:jobId/claim',
    stores: 'nothing',
    params: byJob,
    body: z.object({ obstacle: line.optional() }),
    output: json<{ job: EntryJob | null }>(),
  },
  /** Answers when the job is over, however it ended. The tab keeps the request open: disconnecting fails the job. */
  holdJob: {
    method: 'POST',
    path: '/story/jobs/:jobId/attend',
    stores: 'nothing',
    params: byJob,
    output: json<{ over: true }>(),
  },
  finishJob: {
    method: 'POST',
    path: '/story/jobs/:jobId/finish',
    stores: 'nothing',
    params: byJob,
    body: jobOutcome,
    output: json<{ over: true }>(),
  },
} as const satisfies Record<string, Route>;
