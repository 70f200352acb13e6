// How a request about fragments says whose progress it means.
import * as z from 'zod/mini';
import { wholeNumber } from './fields';

/** Left out, `null` or empty, it means the world's own progress. A campaign of another world is refused. */
export const campaignId = z.pipe(
  z.optional(
    z.pipe(
      z.transform((given: number | string | null | undefined) => (given === '' ? null : given)),
      z.nullish(wholeNumber),
    ),
  ),
  z.transform((id) => id ?? null),
);
export const ofCampaign = z.object({ campaignId });
export const scope = z.object({ worldId: wholeNumber, campaignId });
