import { parseEntryRequest } from '../../story/generate/entry-request';
import { fieldsOfGenerated } from '../../story/generate/generated-entry';
import { findBook, refuseIfLinked } from '../books/book-rows';
import { addEntry, getEntry } from '../books/entries';
import type { Handlers } from '../routing/handler';
import { getCampaign, listCampaigns } from '../worlds/campaigns';
import { listChanges } from './change-rows';
import { addChanges, decideChanges, editChange, listReadings, rewriteChange } from './changes';
import { addChapter, deleteChapter, listChapters, updateChapter } from './chapters';
import type { JobQueue } from './job-queue';
import {
  type ChatKey,
  continueChat,
  lineageOf,
  listStoryChats,
  patchChatState,
  putChatState,
  registerChat,
} from './lineage';
import { filePromotionOf, promoteChanges, promoteToFile } from './promotion';
import { addScene, addScenes, deleteScene, listScenes, moveScene, updateScene } from './scenes';

const chatIn = ({ id, chatId }: { id: number; chatId: string }): ChatKey => ({ campaignId: id, chatId });

export function storyHandlers(jobs: JobQueue) {
  return {
    getStory: ({ params }, { db }) => {
      const { id } = getCampaign(db, params.id);
      return {
        changes: listChanges(db, id),
        scenes: listScenes(db, id),
        chapters: listChapters(db, id),
        readings: listReadings(db, id),
      };
    },

    addChanges: ({ params: { id }, body }, context) => addChanges(context, id, body),
    editChange: ({ params, body }, context) => editChange(context, params.id, body),
    decideChanges: ({ body: { ids, decision, edits = [] } }, context) => {
      for (const { id, proposal } of edits) rewriteChange(context.db, id, proposal);
      return decideChanges(context, ids, decision);
    },
    promoteChanges: ({ body: { ids, to } }, context) => promoteChanges(context, ids, to),
    promoteToFile: ({ body }, context) => promoteToFile(context, body),
    getFilePromotion: ({ params }, { db }) => ({ promotion: filePromotionOf(db, params.id) }),

    addScene: ({ params: { id }, body }, context) => addScene(context, id, body),
    addScenes: ({ params: { id }, body }, context) => ({ ids: addScenes(context, id, body.scenes) }),
    updateScene: ({ params, body }, context) => updateScene(context, params.id, body),
    moveScene: ({ params, body }, context) => moveScene(context, params.id, body),
    deleteScene: ({ params }, context) => deleteScene(context, params.id),

    addChapter: ({ params: { id }, body }, context) => addChapter(context, id, body),
    updateChapter: ({ params, body }, context) => updateChapter(context, params.id, body),
    deleteChapter: ({ params }, context) => deleteChapter(context, params.id),

    listStoryChats: ({ params }, { db }) => listStoryChats(db, params.id),
    getLineage: ({ params }, { db }) => lineageOf(db, chatIn(params)),
    registerChat: ({ params, body }, { db }) => ({
      isNew: registerChat(db, chatIn(params), body),
      ...lineageOf(db, chatIn(params)),
    }),
    putChatState: ({ params, body }, { db }) => putChatState(db, chatIn(params), body),
    patchChatState: ({ params, body }, { db }) => patchChatState(db, chatIn(params), body),
    continueChat: ({ params, body }, context) => continueChat(context, chatIn(params), body.from),

    generateEntry: async ({ params: { uuid: book }, body }, context, caller) => {
      refuseIfLinked(findBook(context.db, book));
      const { draft, campaignId } = await jobs.offer({ book, request: parseEntryRequest(body.prompt) }, caller);
      return () => {
        const campaign = listCampaigns(context.db).find(({ id }) => id === campaignId);
        if (!campaign) return addEntry(context, book, fieldsOfGenerated(draft));
        const proposals = [{ kind: 'new', draft, target: null, source: null } as const];
        const [change] = addChanges(context, campaign.id, { proposals, apply: true, book });
        return getEntry(context.db, book, Number(change?.target?.uid));
      };
    },

    claimJob: ({ params, body }) => ({
      job: jobs.find(params.jobId)?.claim(body.obstacle) ?? null,
    }),
    holdJob: async ({ params }, _context, tab) => {
      await jobs.find(params.jobId)?.hold(tab);
      return { over: true } as const;
    },
    finishJob: ({ params, body }) => {
      jobs.find(params.jobId)?.finish(body);
      return { over: true } as const;
    },
  } satisfies Partial<Handlers>;
}
