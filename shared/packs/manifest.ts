// A pack is a gzipped tar, as a backup is: the manifest first, and then the files that its lists stand for.
import * as z from 'zod/mini';
import { LIMITS } from '../errors/limits';
import { inEnglish, msg } from '../errors/message';
import { conditionsSchema } from '../fragments/conditions/schema';
import { FRAGMENT_KINDS, MAX_TITLE_LENGTH } from '../fragments/fragment';

export const PACK_FORMAT = 'roleforge-world';
/** Raise this for a change that an older RoleForge must not ignore, such as a new way to keep a fragment hidden. */
export const PACK_VERSION = 1;

export const PACK_LIMITS = { books: 1000, entries: 200_000, fragments: 5000, passages: 250_000 } as const;

/** The paths in the archive. `at` is a position in one of the manifest's lists, from 0. */
export const PACK_PATHS = {
  manifest: 'world.json',
  /** A book in RoleForge's own format. */
  book: (at: number) => `books/${at}.json`,
  /** See `passagesSchema`. */
  passages: (at: number) => `passages/${at}.json`,
  original: (at: number) => `originals/${at}`,
} as const;

const name = (longest: number) =>
  z.string().check(z.maxLength(longest), z.regex(/\S/, inEnglish(msg`must not be blank`)));
const id = z.int().check(z.minimum(0));
const uuid = z.string().check(z.maxLength(200));

const fragment = z.extend(conditionsSchema, {
  id,
  title: name(MAX_TITLE_LENGTH),
  kind: z.enum(FRAGMENT_KINDS),
  chunksPerTurn: z.int().check(z.minimum(1), z.maximum(1000)),
  entry: z._default(z.nullable(z.object({ bookUuid: uuid, uid: id })), null),
  original: z._default(z.nullable(z.object({ filename: z.string().check(z.maxLength(1000)) })), null),
});

/** What every version of the manifest starts with. */
export const manifestHeader = z.object({ format: z.literal(PACK_FORMAT), version: z.int().check(z.minimum(1)) });

export const manifestSchema = z.extend(manifestHeader, {
  name: name(LIMITS.nameLength),
  books: z.array(z.object({ uuid })),
  fragments: z.array(fragment),
});
export type PackManifest = z.output<typeof manifestSchema>;

/** Far more than a passage that RoleForge makes, and little enough for every screen and prompt that shows one. */
const MAX_PACKED_PASSAGE = 20_000;

export const passagesSchema = z.object({
  passages: z.array(z.string().check(z.maxLength(MAX_PACKED_PASSAGE))).check(z.minLength(1)),
});
