import * as z from 'zod/mini';
import { LIMITS } from '../errors/limits';
import { inEnglish, msg } from '../errors/message';

/** A whole number from 0 up, in JSON. */
export const count = z.int().check(z.minimum(0));

/** A whole number from 0 up. Paths and queries carry it as text. */
export const wholeNumber = z.pipe(
  z.pipe(
    z.union([z.number(), z.string()], { error: inEnglish(msg`expected a whole number`) }),
    z.transform((given) => (typeof given === 'string' && /^\d+$/.test(given) ? Number(given) : given)),
  ),
  z.int({ error: inEnglish(msg`expected a whole number`) }).check(z.minimum(0)),
);

/** A `wholeNumber` within bounds, both included. */
export const wholeNumberFrom = (least: number, most = Number.POSITIVE_INFINITY) =>
  z.pipe(wholeNumber, z.number().check(z.minimum(least), z.maximum(most)));

/** A boolean. Queries carry it as text. */
export const flag = z.union([z.boolean(), z.stringbool()], { error: inEnglish(msg`expected true or false`) });

export const notBlank = (longest: number) =>
  z.string().check(z.maxLength(longest), z.regex(/\S/, inEnglish(msg`must not be blank`)));

/** What a user calls a book, a world or a campaign. */
export const title = notBlank(LIMITS.nameLength);

/** An upload's file name. It only names the result: the file's type is detected from its content. */
export const filename = z._default(z.string().check(z.maxLength(1000)), '');

/** Chosen by the caller. A request that repeats one gets the first answer again, and changes nothing. */
export const requestId = z.optional(
  z.pipe(
    z.transform((given: string | number | null | undefined) =>
      typeof given === 'number' ? String(given) : (given ?? undefined),
    ),
    z.optional(z.string().check(z.minLength(1), z.maxLength(200))),
  ),
);

export const byId = z.object({ id: wholeNumber });
export const byBook = z.object({ uuid: z.string() });
export const byEntry = z.object({ uuid: z.string(), uid: wholeNumber });
