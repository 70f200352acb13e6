import { routes } from '../../shared/contract/routes';
import { extractText } from '../../shared/fragments/extract/extract-text';
import { unpackFileWithText } from '../../shared/fragments/file-with-text';
import { weighQuery } from '../../shared/fragments/search/query';
import { readPdf } from '../pdf/read-pdf';
import type { Serve } from '../routes/serve';
import { getWorld } from '../store/worlds';
import { getEarnedTurns, reportReply, updateEarnedTurns } from './economy';
import { answerExchange, clearConversation, deleteExchange, latestExchanges } from './exchanges';
import { findFragmentRow, readFragmentRows, toFragment } from './fragment-rows';
import { deleteFragment, originalOf, updateFragment, withRevealedText } from './fragments';
import { askLorekeeper } from './lorekeeper';
import { nextExtraction, saveExtraction } from './map-readings';
import { neuralMap } from './neural-map';
import { revealedPage } from './revealed';
import { findScope } from './scope';
import { sealFragment } from './seal';
import { findPassages } from './search';
import { decipher, listTurns, openAll, reseal, undoTurn } from './turns';

const EXCHANGES_LISTED = 200;

function serveUploads(serve: Serve): void {
  serve(routes.uploadFragment, async ({ params, query, body }, account, signal) => {
    getWorld(account.db, params.id);
    const text = await extractText(body, query.filename, readPdf);
    // An upload that was cancelled while its PDF was read leaves nothing.
    signal.throwIfAborted();
    return sealFragment(account, params.id, query, { text, original: body });
  });
  serve(routes.uploadFragmentWithText, ({ params, query, body }, account) =>
    sealFragment(account, params.id, query, unpackFileWithText(body)),
  );
  serve(routes.createNote, ({ params, body }, account) =>
    sealFragment(account, params.id, { ...body, filename: '' }, body),
  );
}

function serveShelf(serve: Serve): void {
  serve(routes.listFragments, ({ params, query }, { db }) =>
    readFragmentRows(db, findScope(db, params.id, query.campaignId)).map(toFragment),
  );
  serve(routes.getFragment, ({ params, query }, { db }) =>
    withRevealedText(db, findFragmentRow(db, params.id, query.campaignId)),
  );
  serve(routes.updateFragment, ({ params, query, body }, account) =>
    updateFragment(account, findFragmentRow(account.db, params.id, query.campaignId), body),
  );
  serve(routes.deleteFragment, ({ params }, account) =>
    deleteFragment(account, findFragmentRow(account.db, params.id, null)),
  );
  serve(routes.downloadOriginal, ({ params, query }, account) =>
    originalOf(account, findFragmentRow(account.db, params.id, query.campaignId)),
  );
}

function serveTurns(serve: Serve): void {
  serve(routes.decipherFragment, ({ body }, account) => decipher(account, body));
  serve(routes.openFragment, ({ params, body }, account) =>
    openAll(account, findFragmentRow(account.db, params.id, body.campaignId)),
  );
  serve(routes.resealFragment, ({ params, body }, account) =>
    reseal(account, findFragmentRow(account.db, params.id, body.campaignId)),
  );
  serve(routes.listTurns, ({ params, query }, { db }) => listTurns(db, findScope(db, params.id, query.campaignId)));
  serve(routes.undoTurn, ({ params }, account) => undoTurn(account, params.id));
  serve(routes.getEarnedTurns, ({ params }, { db }) => getEarnedTurns(db, params.id));
  serve(routes.setEarnedTurns, ({ params, body }, account) => updateEarnedTurns(account, params.id, body));
  serve(routes.reportReply, ({ params, body }, account) =>
    reportReply(account, params.id, body.chatId, body.replyCount),
  );
}

function serveSearch(serve: Serve): void {
  serve(routes.searchLore, ({ body }, { db }) => {
    const rows = readFragmentRows(db, findScope(db, body.worldId, body.campaignId));
    return {
      results: findPassages(db, rows, { ...body, query: weighQuery(body.query), alsoFound: [body.embeddingHits] }),
    };
  });
  serve(routes.listRevealedChunks, ({ params, query }, { db }) =>
    revealedPage(db, readFragmentRows(db, findScope(db, params.id, query.campaignId)), query.after),
  );
}

function serveLorekeeper(serve: Serve): void {
  serve(routes.askLorekeeper, ({ body }, account) =>
    askLorekeeper(account, findScope(account.db, body.worldId, body.campaignId), body.question, body.embeddingHits),
  );
  serve(routes.answerExchange, ({ params, body }, account) => answerExchange(account, params.id, body.answer));
  serve(routes.deleteExchange, ({ params }, account) => deleteExchange(account, params.id));
  serve(routes.getConversation, ({ params, query }, { db }) =>
    latestExchanges(db, findScope(db, params.id, query.campaignId), EXCHANGES_LISTED),
  );
  serve(routes.clearConversation, ({ params, query }, account) =>
    clearConversation(account, findScope(account.db, params.id, query.campaignId)),
  );
}

function serveMap(serve: Serve): void {
  serve(routes.neuralMap, ({ body }, { db }) =>
    neuralMap(db, findScope(db, body.worldId, body.campaignId), body.focus, body.linkedEntries),
  );
  serve(routes.nextExtraction, ({ params, query }, { db }) => ({
    reading: nextExtraction(db, findScope(db, params.id, query.campaignId)),
  }));
  serve(routes.saveExtraction, ({ params, body }, account) =>
    saveExtraction(account, findFragmentRow(account.db, params.id, body.campaignId), body.upTo, body.reply),
  );
}

export function serveFragments(serve: Serve): void {
  for (const group of [serveUploads, serveShelf, serveTurns, serveSearch, serveLorekeeper, serveMap]) group(serve);
}
