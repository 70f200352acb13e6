// How each write is told from others in the answer log, and what is kept of its answer.
import type { Output, Parsed } from '../contract/route';
import type { routes } from '../contract/routes';
import { getBook, getTrashedBook } from './books/book-rows';
import { getExchange } from './fragments/exchanges';
import { repeatQuestion } from './fragments/lorekeeper';
import type { RouteName } from './routing/handler';
import type { AnswerReference, RepeatRule } from './routing/repeat-rule';

type Routes = typeof routes;

type Answer<Name extends RouteName> = Output<Routes[Name]>;

const WHOLE_BOOK: AnswerReference<Answer<'getBook'>, string> = { keep: ({ uuid }) => uuid, read: getBook };
const EXCHANGE: AnswerReference<Answer<'answerExchange'>, number> = { keep: ({ id }) => id, read: getExchange };
const QUESTION: AnswerReference<Answer<'askLorekeeper'>, number> = {
  keep: ({ exchange }) => exchange.id,
  read: repeatQuestion,
};
const SEAL = { action: ({ params }: { params: { id: number } }) => `seal fragment in ${params.id}` };

export const REPEAT_RULES: { readonly [Name in RouteName]?: RepeatRule<Parsed<Routes[Name]>, Answer<Name>> } = {
  createBook: { action: () => 'create book', reference: WHOLE_BOOK },
  putBook: { reference: WHOLE_BOOK },
  deleteBook: {
    reference: {
      keep: ({ uuid, trashId }) => ({ uuid, trashId }),
      read: (db, { uuid, trashId }: { uuid: string; trashId: number }) => ({ ...getTrashedBook(db, uuid), trashId }),
    },
  },
  duplicateBook: { action: ({ params }) => `duplicate ${params.uuid}` },
  addEntry: { action: ({ params }) => `add to ${params.uuid}` },
  batch: { action: () => 'batch' },
  undoStep: { action: ({ params }) => `undo ${params.id}` },
  importBook: { action: () => 'import' },
  updateFromFile: { action: ({ params }) => `update ${params.uuid} from a file` },
  applyHomeBehaviour: { action: ({ params }) => `make ${params.uuid} behave as at home` },
  createWorld: { action: () => 'create world' },
  createCampaign: { action: ({ body }) => `create campaign in ${body.worldId}` },
  createLinkedCampaign: { action: () => 'create linked campaign' },

  uploadFragment: SEAL,
  uploadFragmentWithText: SEAL,
  createNote: SEAL,
  // The turn log holds the id for as long as the turn exists, so that a turn is never spent twice.
  decipherFragment: { ownLog: true },
  askLorekeeper: { reference: QUESTION },
  answerExchange: { reference: EXCHANGE },

  addChanges: { action: ({ params }) => `add changes to ${params.id}` },
  decideChanges: { action: ({ body }) => `${body.decision} changes` },
  promoteChanges: { action: () => 'promote changes' },
  promoteToFile: { action: () => 'promote changes to a file' },
  addScene: { action: ({ params }) => `add scene to ${params.id}` },
  addScenes: { action: ({ params }) => `add scenes to ${params.id}` },
  addChapter: { action: ({ params }) => `add chapter to ${params.id}` },
};
