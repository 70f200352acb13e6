import * as z from 'zod';

/** A whole number from 0 up. Paths and queries carry it as text. */
export const wholeNumber = z
  .union([z.number(), z.string()], { error: 'expected a whole number' })
  .transform((given) => (typeof given === 'string' && /^\d+$/.test(given) ? Number(given) : given))
  .pipe(z.int({ error: 'expected a whole number' }).min(0));

/** A yes or no. Queries carry it as text. */
export const flag = z.union([z.boolean(), z.stringbool()], { error: 'expected true or false' });

/** What a user calls a book, a world or a campaign: any text that is not blank. */
export const title = z.string().max(1000).regex(/\S/, 'must not be blank');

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
