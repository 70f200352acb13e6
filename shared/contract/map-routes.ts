import * as z from 'zod';
import type { Prompt } from '../fragments/lorekeeper';
import type { NeuralMap } from '../fragments/map/graph';
import { byId, wholeNumber, wholeNumberFrom } from './fields';
import { json, type Route } from './route';
import { campaignId, ofCampaign, scope } from './scope-fields';

/** The next stretch of revealed text that no model has read for the map. */
export interface ExtractionRequest {
  readonly fragmentId: number;
  readonly title: string;
  /** The stretch ends before this chunk. */
  readonly upTo: number;
  readonly prompt: Prompt;
  /** Unread revealed chunks in the whole scope, this stretch included. */
  readonly chunksLeft: number;
}

const mapEntry = z.object({
  bookUuid: z.string(),
  uid: wholeNumber,
  key: z.array(z.string()).readonly(),
  title_memo: z.string(),
  content: z.string(),
});

export const mapRoutes = {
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
    output: json<NeuralMap>(),
  },
  /** Send `reading.prompt` to a model, pass the reply to `saveMapReading`, and ask again until it is `null`. */
  nextExtraction: {
    method: 'GET',
    path: '/worlds/:id/map-readings/next',
    params: byId,
    query: ofCampaign,
    output: json<{ reading: ExtractionRequest | null }>(),
  },
  /** `reply` is the model's own words. One that holds no findings that can be read is refused with 422. */
  saveExtraction: {
    method: 'POST',
    path: '/fragments/:id/map-readings',
    params: byId,
    body: z.object({ campaignId, upTo: wholeNumberFrom(1), reply: z.string().max(100_000) }),
    status: 201,
    output: json<{ entities: number; relations: number }>(),
  },
} as const satisfies Record<string, Route>;

export interface MapEvents {
  /** A model's findings were added. */
  'map.changed': { readonly worldId: number };
}
