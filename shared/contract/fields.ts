import * as z from 'zod';
import { LIMITS } from '../errors/limits';

/** A whole number from 0 up. Paths and queries carry it as text. */
export const wholeNumber = z
  .union([z.number(), z.string()], { error: 'expected a whole number' })
  .transform((given) => (typeof given === 'string' && /^\d+$/.test(given) ? Number(given) : given))
  .pipe(z.int({ error: 'expected a whole number' }).min(0));

/** A `wholeNumber` within bounds, both included. */
export const wholeNumberFrom = (least: number, most = Number.POSITIVE_INFINITY) =>
  wholeNumber.pipe(z.number().min(least).max(most));

/** A boolean. Queries carry it as text. */
export const flag = z.union([z.boolean(), z.stringbool()], { error: 'expected true or false' });

export const notBlank = (longest: number) => z.string().max(longest).regex(/\S/, 'must not be blank');

/** What a user calls a book, a world or a campaign. */
export const title = notBlank(LIMITS.nameLength);

/** An upload's file name. It only names the result: the file's type is detected from its content. */
export const filename = z.string().max(1000).default('');

/** Chosen by the caller. A request that repeats one gets the first answer again, and changes nothing. */
export const requestId = z
  .preprocess(
    (given: string | number | null | undefined) => (typeof given === 'number' ? String(given) : (given ?? undefined)),
    z.string().min(1).max(200).optional(),
  )
  .optional();

export const byId = z.object({ id: wholeNumber });
export const byBook = z.object({ uuid: z.string() });
export const byEntry = z.object({ uuid: z.string(), uid: wholeNumber });
