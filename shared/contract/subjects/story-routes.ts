import * as z from 'zod/mini';
import { inEnglish, msg } from '../../errors/message';
import type { StoredEntry } from '../../lore/book';
import { STRATEGIES } from '../../lore/strategy';
import type { Change } from '../../story/change';
import type { Chapter } from '../../story/chapters/chapter';
import type { EntryRequest } from '../../story/generate/entry-request';
import { GENERATED_LIMITS, KEYWORDS } from '../../story/limits';
import type { Scene } from '../../story/scenes/scene';
import type { Lineage, Story, StoryChat } from '../../story/story';
import { byBook, byId, count } from '../fields';
import { json, type Route } from '../route';

/** Each event's name, with its payload. */
export interface StoryEvents {
  /** The campaign's changes, scenes or chapters were modified. */
  'story.changed': { readonly campaignId: number };
  /** A `generate-entry` request waits for a tab to claim it. */
  'story.jobOffered': { readonly jobId: string };
}

export interface EntryJob {
  /** A book's uuid. */
  readonly book: string;
  readonly request: EntryRequest;
}

const token = z.string().check(z.minLength(1), z.maxLength(100));
const line = z.string().check(z.maxLength(1000));
const prose = z.string().check(z.maxLength(GENERATED_LIMITS.content * 2));
const words = z.readonly(z.array(line).check(z.maxLength(KEYWORDS.max)));
const ids = z.readonly(z.array(z.int()).check(z.minLength(1), z.maxLength(10_000)));

const quotes = z.readonly(z.array(z.string().check(z.minLength(1))));

const source = z.object({ anchor: token, chatName: line, messageId: count, speaker: line, excerpt: line });
const draft = z.object({
  title: line.check(z.minLength(1)),
  content: prose.check(z.minLength(1)),
  keywords: z.readonly(z.array(line).check(z.minLength(KEYWORDS.min), z.maxLength(KEYWORDS.max))),
  aliases: z._default(words, []),
  type: z._default(line, ''),
  constant: z._default(z.boolean(), false),
  outdated: z.optional(quotes),
});
const amendment = z
  .object({
    title: line,
    addition: prose,
    outdated: z._default(quotes, []),
    seen: z.optional(z.readonly(z.array(count))),
    aliases: z._default(words, []),
  })
  .check(
    z.refine(({ addition, outdated }) => addition !== '' || outdated.length > 0, {
      path: ['addition'],
      message: inEnglish(msg`an amendment must add something or strike something out`),
    }),
  );
const target = z.object({ book: z.string(), uid: z.int() });
const proposal = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('new'), draft, target: z._default(z.null(), null), source: z.nullable(source) }),
  z.object({ kind: z.literal('amend'), amendment, target, source: z.nullable(source) }),
]);

const sceneEntry = z.object({ uid: z.number(), world: z.string(), comment: z.string(), strategy: z.enum(STRATEGIES) });
const sceneFields = z.object({
  title: line,
  description: prose,
  recap: prose,
  metadata: z.object({ messageCount: count, entries: z.readonly(z.array(sceneEntry)) }),
});
const newScene = z.extend(sceneFields, { source });
const chapterText = z.object({ title: line, recap: prose.check(z.minLength(1)) });

const byChat = z.extend(byId, { chatId: token });
const chatState = z.object({
  name: line,
  messageCount: count,
  anchors: z.readonly(z.array(token).check(z.maxLength(1_000_000))),
  branchOf: z.optional(z.object({ id: z.optional(token), name: line })),
  /** The chat had been played before it was bound to the campaign. */
  joinedLate: z.optional(z.boolean()),
});
export type ChatState = z.output<typeof chatState>;
const chatStatePatch = z.extend(z.pick(chatState, { name: true, messageCount: true }), {
  kept: count,
  checksum: count,
  added: chatState.shape.anchors,
});
export type ChatStatePatch = z.output<typeof chatStatePatch>;
const byJob = z.object({ jobId: token });
const jobOutcome = z.union([
  /** `campaignId` names the campaign whose journal lists the new entry. */
  z.object({ draft, campaignId: z.optional(z.int()) }),
  z.object({ refusal: z.object({ kind: z.enum(['invalid', 'unreadable', 'unavailable']), message: z.string() }) }),
]);
export type JobOutcome = z.output<typeof jobOutcome>;

/** The fields of an entry that a story can change. */
const entryText = z.object({ content: z.string(), key: z.readonly(z.array(z.string())) });
/** `to` is the entry in a linked book. `before` is `null` for one that the promotion added. */
const filePromotion = z.object({ ids, to: target, before: z.nullable(entryText), after: entryText });
export type FilePromotion = z.output<typeof filePromotion>;

export const storyRoutes = {
  /** The changes, scenes, chapters and readings of every swipe, branch and chat. */
  getStory: { method: 'GET', path: '/campaigns/:id/story', params: byId, output: json<Story>() },

  /**
   * Adds all or none. Changes wait for review unless `apply` is set. A new entry goes to `book`, or to the campaign's
   * own.
   */
  addChanges: {
    method: 'POST',
    path: '/campaigns/:id/story/changes',
    params: byId,
    body: z.object({
      proposals: z.readonly(z.array(proposal).check(z.maxLength(10_000))),
      apply: z._default(z.boolean(), false),
      book: z.optional(z.string()),
      reading: z.optional(
        z.object({ anchor: token, characters: count, texts: z.optional(z.readonly(z.array(count))) }),
      ),
    }),
    status: 201,
    output: json<Change[]>(),
  },
  /** Rewrites an amendment, or a new entry that is not yet in a book. */
  editChange: { method: 'PUT', path: '/story/changes/:id', params: byId, body: proposal, output: json<Change>() },
  /**
   * Decides all or none. `undo` takes a change one step back: out of canon if it was promoted, else out of the story.
   * `edits` are made first, as by `editChange`.
   */
  decideChanges: {
    method: 'POST',
    path: '/story/changes/decide',
    body: z.object({
      ids,
      decision: z.enum(['accept', 'dismiss', 'undo']),
      edits: z.optional(z.readonly(z.array(z.object({ id: z.int(), proposal })).check(z.maxLength(10_000)))),
    }),
    output: json<Change[]>(),
  },
  /** Writes one entry's changes into it, in the order given. An entry that the story made moves to the book `to`. */
  promoteChanges: {
    method: 'POST',
    path: '/story/changes/promote',
    body: z.object({ ids, to: z.optional(z.string()) }),
    output: json<Change[]>(),
  },
  /** Notes that the page has written these changes into a World Info file, which the core cannot reach. */
  promoteToFile: {
    method: 'POST',
    path: '/story/changes/promote-to-file',
    body: filePromotion,
    output: json<Change[]>(),
  },
  /** What `promoteToFile` was told, if this change was among them. After an `undo`, the page puts the file back by it. */
  getFilePromotion: {
    method: 'GET',
    path: '/story/changes/:id/file-promotion',
    params: byId,
    output: json<{ promotion: FilePromotion | null }>(),
  },

  /** Adds a scene that ends at the message `source`. */
  addScene: {
    method: 'POST',
    path: '/campaigns/:id/story/scenes',
    params: byId,
    body: newScene,
    status: 201,
    output: json<Scene>(),
  },
  /** Adds several scenes, all or none. */
  addScenes: {
    method: 'POST',
    path: '/campaigns/:id/story/scenes/batch',
    params: byId,
    body: z.object({ scenes: z.readonly(z.array(newScene).check(z.maxLength(10_000))) }),
    status: 201,
    output: json<{ ids: number[] }>(),
  },
  /** Changes the scene's fields that are given. */
  updateScene: {
    method: 'PATCH',
    path: '/story/scenes/:id',
    params: byId,
    body: z.partial(sceneFields),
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
  /** Deletes the scene. */
  deleteScene: { method: 'DELETE', path: '/story/scenes/:id', params: byId, output: json<Scene>() },

  /** Adds a chapter over the scenes that end at `anchors`. */
  addChapter: {
    method: 'POST',
    path: '/campaigns/:id/story/chapters',
    params: byId,
    body: z.extend(chapterText, { anchors: z.readonly(z.array(token).check(z.minLength(2), z.maxLength(100_000))) }),
    status: 201,
    output: json<Chapter>(),
  },
  /** Changes the chapter's title or recap. */
  updateChapter: {
    method: 'PATCH',
    path: '/story/chapters/:id',
    params: byId,
    body: z.partial(chapterText),
    output: json<Chapter>(),
  },
  /** Deletes the chapter. */
  deleteChapter: { method: 'DELETE', path: '/story/chapters/:id', params: byId, output: json<Chapter>() },

  /** The campaign's chats that have been played, the latest first. */
  listStoryChats: { method: 'GET', path: '/campaigns/:id/story/chats', params: byId, output: json<StoryChat[]>() },
  /** What the chat inherits from earlier chats. */
  getLineage: { method: 'GET', path: '/campaigns/:id/story/chats/:chatId', params: byChat, output: json<Lineage>() },
  /**
   * Sent as a chat opens. One that is new to the campaign continues from the one played last, unless it is a branch or
   * joined late.
   */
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
    body: z.object({ from: z.nullable(token) }),
    output: json<Lineage>(),
  },

  /**
   * Has one of the account's open tabs ask the model for an entry, and answers once it is stored. `prompt` is worded as
   * for `/generate_lorebook`.
   */
  generateEntry: {
    method: 'POST',
    path: '/lorebooks/:uuid/generate-entry',
    params: byBook,
    body: z.object({ prompt: z.string().check(z.maxLength(GENERATED_LIMITS.content)) }),
    status: 201,
    output: json<StoredEntry>(),
  },
  /** The first tab to ask gets a `generate-entry` job. One that cannot do it gives its `obstacle`, and gets none. */
  claimJob: {
    method: 'POST',
    path: '/story/jobs/:jobId/claim',
    stores: 'nothing',
    params: byJob,
    body: z.object({ obstacle: z.optional(line) }),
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
  /** Hands in the job's entry, or its refusal. */
  finishJob: {
    method: 'POST',
    path: '/story/jobs/:jobId/finish',
    stores: 'nothing',
    params: byJob,
    body: jobOutcome,
    output: json<{ over: true }>(),
  },
} as const satisfies Record<string, Route>;
