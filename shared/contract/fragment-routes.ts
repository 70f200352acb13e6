import * as z from 'zod';
import type { Economy } from '../fragments/economy';
import {
  type Chunk,
  FRAGMENT_KINDS,
  type Fragment,
  MAX_TITLE_LENGTH,
  type Passage,
  type Scope,
  type TurnRecord,
} from '../fragments/fragment';
import type { Exchange, Prompt } from '../fragments/lorekeeper';
import type { NeuralMap } from '../fragments/map/graph';
import type { Progress } from '../fragments/progress';
import { byId, requestId, title, wholeNumber } from './fields';
import { BYTES, file, json, type Route } from './route';

const between = (least: number, most: number) => wholeNumber.pipe(z.number().min(least).max(most));

/** Left out, `null` or empty, it means the world's own progress. A campaign of another world is refused. */
const campaignId = z
  .preprocess((given: number | string | null | undefined) => (given === '' ? null : given), wholeNumber.nullish())
  .optional()
  .transform((id) => id ?? null);
const ofCampaign = z.object({ campaignId });
const scope = z.object({ worldId: wholeNumber, campaignId });

const fragmentTitle = title.max(MAX_TITLE_LENGTH);
const chunksPerTurn = between(1, 1000);

const upload = z.object({
  /** Gives the title, unless one is stated. The file's type is told from its content. */
  filename: z.string().max(1000).default(''),
  title: fragmentTitle.optional(),
  chunksPerTurn: chunksPerTurn.optional(),
  requestId,
});
export type Upload = z.output<typeof upload>;

const fragmentChange = z
  .object({
    title: fragmentTitle,
    kind: z.enum(FRAGMENT_KINDS),
    chunksPerTurn,
    /** `null` unlinks. */
    entry: z.object({ bookUuid: z.string(), uid: wholeNumber }).nullable(),
  })
  .partial();
export type FragmentChange = z.output<typeof fragmentChange>;

/** Chunk ids that an embedding search found, best first. Those that are not revealed in the scope are ignored. */
const embeddingHits = z.array(wholeNumber).max(200).readonly().default([]);

const mapEntry = z.object({
  bookUuid: z.string(),
  uid: wholeNumber,
  key: z.array(z.string()).readonly(),
  title_memo: z.string(),
  content: z.string(),
});

/** The `code` of a refusal by these routes, where it says more than the status does. */
export const FRAGMENT_REFUSALS = {
  /** An image or a recording, or a PDF that this server cannot read: send it again as a parcel with its text. */
  needsText: 'needs-text',
  /** A PDF of pictures. It too can be sent as a parcel. */
  scanned: 'scanned',
  encrypted: 'encrypted',
  cutOff: 'cut-off',
  empty: 'empty',
  binary: 'binary',
  /** The economy is on, and the campaign has not earned enough turns. */
  noTurns: 'no-turns',
  /** The original of a fragment that is not fully open. */
  sealed: 'sealed',
} as const;

/** What a turn opened, and the progress after it. */
export interface Discovery extends Progress {
  /** Empty when all was open already, which costs nothing. */
  readonly revealed: readonly Chunk[];
}

/** The next stretch of revealed text that no model has read for the map. */
export interface MapReading {
  readonly fragmentId: number;
  readonly title: string;
  /** The stretch ends before this chunk. */
  readonly upTo: number;
  readonly prompt: Prompt;
  /** Unread revealed chunks in the whole scope, this stretch included. */
  readonly chunksLeft: number;
}

export const fragmentRoutes = {
  /** Text, Markdown, HTML, DOCX, EPUB or PDF. The text is extracted here, and the file is kept as the original. */
  uploadFragment: {
    method: 'POST',
    path: '/worlds/:id/fragments',
    params: byId,
    query: upload,
    body: BYTES,
    status: 201,
    gives: json<Fragment>(),
  },
  /** A file together with its description, transcript or extracted text: see `packParcel`. */
  uploadParcel: {
    method: 'POST',
    path: '/worlds/:id/fragments/parcel',
    params: byId,
    query: upload,
    body: BYTES,
    status: 201,
    gives: json<Fragment>(),
  },
  /** An untitled note is called "Note 1" and so on, since its first words are sealed too. */
  createNote: {
    method: 'POST',
    path: '/worlds/:id/fragments/note',
    params: byId,
    body: upload.omit({ filename: true }).extend({ text: z.string() }),
    status: 201,
    gives: json<Fragment>(),
  },
  /** Oldest first. */
  listFragments: {
    method: 'GET',
    path: '/worlds/:id/fragments',
    params: byId,
    query: ofCampaign,
    gives: json<Fragment[]>(),
  },
  /** `text` is the revealed chunks as one text, with a blank line between them. */
  getFragment: {
    method: 'GET',
    path: '/fragments/:id',
    params: byId,
    query: ofCampaign,
    gives: json<Fragment & { revealed: Chunk[]; text: string }>(),
  },
  /** The change is the whole world's; `campaignId` only picks the progress in the answer. */
  updateFragment: {
    method: 'PUT',
    path: '/fragments/:id',
    params: byId,
    query: ofCampaign,
    body: fragmentChange,
    gives: json<Fragment>(),
  },
  /** For good, in every campaign, with its file and the Lorekeeper's answers that drew on it. */
  deleteFragment: { method: 'DELETE', path: '/fragments/:id', params: byId, gives: json<{ id: number }>() },
  /** Only at 100%. An `<img>` or an `<audio>` can point at it. */
  downloadOriginal: { method: 'GET', path: '/fragments/:id/original', params: byId, query: ofCampaign, gives: file() },

  /**
   * One turn. A repeated `requestId` gets the same chunks again and spends nothing. While the economy is on, opening
   * more than the fragment's `chunksPerTurn` costs as many turns as it would have taken.
   */
  decipherFragment: {
    method: 'POST',
    path: '/decipher-fragment',
    body: z.object({
      fragmentId: wholeNumber,
      chunksToReveal: wholeNumber.pipe(z.number().min(1)).nullish(),
      campaignId,
      requestId,
    }),
    gives: json<Discovery>(),
  },
  /** For the game master, so it costs no turn. */
  openFragment: {
    method: 'POST',
    path: '/fragments/:id/open',
    params: byId,
    body: ofCampaign,
    gives: json<Fragment>(),
  },
  /** Back to 0%, with no refund. Answers and map findings that drew on the text are hidden until it is open again. */
  resealFragment: {
    method: 'POST',
    path: '/fragments/:id/reseal',
    params: byId,
    body: ofCampaign,
    gives: json<Fragment>(),
  },
  /** Oldest first, undone ones included. */
  listTurns: {
    method: 'GET',
    path: '/worlds/:id/fragment-turns',
    params: byId,
    query: ofCampaign,
    gives: json<TurnRecord[]>(),
  },
  /** Puts the progress back and refunds the cost. Refused with 409 unless the record is `undoable`. */
  undoTurn: { method: 'POST', path: '/fragment-turns/:id/undo', params: byId, gives: json<Fragment>() },

  getEconomy: { method: 'GET', path: '/campaigns/:id/economy', params: byId, gives: json<Economy>() },
  /** `repliesPerTurn: null` switches it off. `turns` is the game master's way to grant or take turns. */
  setEconomy: {
    method: 'PUT',
    path: '/campaigns/:id/economy',
    params: byId,
    body: z.object({ repliesPerTurn: between(1, 1000).nullable(), turns: between(0, 1_000_000) }).partial(),
    gives: json<Economy>(),
  },
  /**
   * Call it after each new reply, with how many replies the chat now holds. It counts as one reply of play only if
   * the chat has never been that long, so a swipe, a regeneration or deleting and resending earns nothing.
   * `chatId` should survive a rename of the chat.
   */
  reportReply: {
    method: 'POST',
    path: '/campaigns/:id/economy/replies',
    params: byId,
    body: z.object({ chatId: z.string().min(1).max(1000), replyCount: wholeNumber }),
    gives: json<Economy & { earnedTurn: boolean }>(),
  },

  /**
   * Over revealed chunks, best first. With `purpose: 'story'` the query is the last messages, and only chunks that
   * clearly share their subject are given. Embedding hits pass that gate, so ask for those with a high threshold.
   */
  searchLore: {
    method: 'POST',
    path: '/lore/search',
    body: scope.extend({
      query: z.string().max(100_000),
      limit: wholeNumber.pipe(z.number().min(1)).default(10),
      purpose: z.enum(['search', 'story']).default('search'),
      embeddingHits,
    }),
    gives: json<{ results: Passage[] }>(),
  },
  /** Every revealed chunk of the scope, to embed: in order of `id`, a page at a time. Pass `next` as `after`. */
  listRevealedChunks: {
    method: 'GET',
    path: '/worlds/:id/revealed-chunks',
    params: byId,
    query: ofCampaign.extend({ after: wholeNumber.default(0) }),
    gives: json<{ chunks: { id: number; text: string }[]; next: number | null }>(),
  },

  /**
   * Stores the question with the passages that fit it. Where `prompt` is not `null`, send it to a model and pass the
   * reply to `answerExchange`; with no model, show the exchange's sources.
   */
  askLorekeeper: {
    method: 'POST',
    path: '/lorekeeper/exchanges',
    body: scope.extend({ question: z.string().max(4000).regex(/\S/, 'must not be blank'), embeddingHits }),
    status: 201,
    gives: json<{ exchange: Exchange; prompt: Prompt | null }>(),
  },
  /** Refused with 409 if a source was resealed meanwhile: drop the answer then. */
  answerExchange: {
    method: 'PUT',
    path: '/lorekeeper/exchanges/:id',
    params: byId,
    body: z.object({ answer: z.string().max(100_000).regex(/\S/, 'must not be blank') }),
    gives: json<Exchange>(),
  },
  deleteExchange: { method: 'DELETE', path: '/lorekeeper/exchanges/:id', params: byId, gives: json<{ id: number }>() },
  /** The latest 200 exchanges, oldest first. */
  getConversation: {
    method: 'GET',
    path: '/worlds/:id/lorekeeper',
    params: byId,
    query: ofCampaign,
    gives: json<Exchange[]>(),
  },
  clearConversation: {
    method: 'DELETE',
    path: '/worlds/:id/lorekeeper',
    params: byId,
    query: ofCampaign,
    gives: json<{ removed: number }>(),
  },

  /** Changes nothing. It is a POST because of `linkedEntries`. */
  neuralMap: {
    method: 'POST',
    path: '/neural-map',
    body: scope.extend({
      /** Where the map must leave nodes out, those whose label has this text stay, with their neighbours. */
      focus: z.string().max(200).default(''),
      /** The entries of active books that are linked to SillyTavern's own, which the plugin does not hold. */
      linkedEntries: z.array(mapEntry).readonly().default([]),
    }),
    gives: json<NeuralMap>(),
  },
  /** Send `reading.prompt` to a model, pass the reply to `saveMapReading`, and ask again until it is `null`. */
  nextMapReading: {
    method: 'GET',
    path: '/worlds/:id/map-readings/next',
    params: byId,
    query: ofCampaign,
    gives: json<{ reading: MapReading | null }>(),
  },
  /** `reply` is the model's own words. One that holds no findings that can be read is refused with 422. */
  saveMapReading: {
    method: 'POST',
    path: '/fragments/:id/map-readings',
    params: byId,
    body: z.object({ campaignId, upTo: wholeNumber.pipe(z.number().min(1)), reply: z.string().max(100_000) }),
    status: 201,
    gives: json<{ entities: number; relations: number }>(),
  },
} as const satisfies Record<string, Route>;

interface FragmentEvent {
  readonly id: number;
  readonly worldId: number;
}

/** Each event's name, with its payload. None carries text. */
export interface FragmentEvents {
  'fragment.created': FragmentEvent;
  /** Its title, kind, turn size or link. */
  'fragment.updated': FragmentEvent;
  'fragment.deleted': FragmentEvent;
  /** More is open in that scope. */
  'fragment.deciphered': FragmentEvent & Scope & Progress;
  /** Less is open in that scope: drop whatever text, answers and map the page holds of it. */
  'fragment.resealed': FragmentEvent & Scope & Progress;
  'economy.changed': Economy & { readonly campaignId: number };
  'lorekeeper.changed': Scope;
  /** A model's findings were added. */
  'map.changed': { readonly worldId: number };
}
