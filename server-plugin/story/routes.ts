import { routes } from '../../shared/contract/routes';
import { parseEntryRequest } from '../../shared/story/generate/entry-request';
import { fieldsOfGenerated } from '../../shared/story/generate/generated-entry';
import type { Serve } from '../routes/serve';
import { findBook, refuseIfLinked } from '../store/book-rows';
import { getCampaign, listCampaigns } from '../store/campaigns';
import { addEntry, getEntry } from '../store/entries';
import { deduplicate } from '../store/once';
import { listChanges } from './change-rows';
import { addChanges, decideChanges, editChange, listReadings } from './changes';
import { JobBoard } from './job-board';
import {
  type ChatKey,
  continueChat,
  lineageOf,
  listStoryChats,
  patchChatState,
  putChatState,
  registerChat,
} from './lineage';
import { promoteChanges } from './promotion';
import { addScene, deleteScene, listScenes, updateScene } from './scenes';

const chatIn = ({ id, chatId }: { id: number; chatId: string }): ChatKey => ({ campaignId: id, chatId });

export function serveStory(serve: Serve): void {
  serve(routes.getStory, ({ params }, { db }) => {
    const { id } = getCampaign(db, params.id);
    return { changes: listChanges(db, id), scenes: listScenes(db, id), readings: listReadings(db, id) };
  });

  serveChanges(serve);
  serveScenes(serve);
  serveChats(serve);
  serveGeneration(serve, new JobBoard());
}

function serveChanges(serve: Serve): void {
  serve(routes.addChanges, ({ params: { id }, body }, account) =>
    deduplicate(account.db, `add changes to ${id}`, body.requestId, () => addChanges(account, id, body)),
  );
  serve(routes.editChange, ({ params, body }, account) => editChange(account, params.id, body));
  serve(routes.decideChanges, ({ body: { ids, decision, requestId } }, account) =>
    deduplicate(account.db, `${decision} changes`, requestId, () => decideChanges(account, ids, decision)),
  );
  serve(routes.promoteChanges, ({ body: { ids, to, requestId } }, account) =>
    deduplicate(account.db, 'promote changes', requestId, () => promoteChanges(account, ids, to)),
  );
}

function serveScenes(serve: Serve): void {
  serve(routes.addScene, ({ params: { id }, body }, account) =>
    deduplicate(account.db, `add scene to ${id}`, body.requestId, () => addScene(account, id, body)),
  );
  serve(routes.updateScene, ({ params, body }, account) => updateScene(account, params.id, body));
  serve(routes.deleteScene, ({ params }, account) => deleteScene(account, params.id));
}

function serveChats(serve: Serve): void {
  serve(routes.listStoryChats, ({ params }, { db }) => listStoryChats(db, params.id));
  serve(routes.getLineage, ({ params }, { db }) => lineageOf(db, chatIn(params)));
  serve(routes.registerChat, ({ params, body }, { db }) =>
    db.transaction(() => ({ isNew: registerChat(db, chatIn(params), body), ...lineageOf(db, chatIn(params)) })),
  );
  serve(routes.putChatState, ({ params, body }, { db }) =>
    db.transaction(() => putChatState(db, chatIn(params), body)),
  );
  serve(routes.patchChatState, ({ params, body }, { db }) =>
    db.transaction(() => patchChatState(db, chatIn(params), body)),
  );
  serve(routes.continueChat, ({ params, body }, account) =>
    account.db.transaction(() => continueChat(account, chatIn(params), body.from)),
  );
}

function serveGeneration(serve: Serve, jobs: JobBoard): void {
  serve(routes.generateEntry, async ({ params: { uuid: book }, body }, account, caller) => {
    refuseIfLinked(findBook(account.db, book));
    const { draft, campaignId } = await jobs.offer(account, { book, request: parseEntryRequest(body.prompt) }, caller);
    const campaign = listCampaigns(account.db).find(({ id }) => id === campaignId);
    if (!campaign) return addEntry(account, book, fieldsOfGenerated(draft));
    const proposals = [{ kind: 'new', draft, target: null, source: null } as const];
    const [change] = addChanges(account, campaign.id, { proposals, apply: true, book });
    return getEntry(account.db, book, Number(change?.target?.uid));
  });

  serve(routes.claimJob, ({ params, body }, account) => ({
    job: jobs.find(account, params.jobId)?.claim(body.obstacle) ?? null,
  }));
  serve(routes.holdJob, async ({ params }, account, tab) => {
    await jobs.find(account, params.jobId)?.attend(tab);
    return { over: true } as const;
  });
  serve(routes.finishJob, ({ params, body }, account) => {
    jobs.find(account, params.jobId)?.end(body);
    return { over: true } as const;
  });
}
