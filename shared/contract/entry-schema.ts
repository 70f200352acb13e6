import * as z from 'zod';
import { type EntryFields, FILTER_LOGIC, MATCHING_SOURCES, TRIGGERS } from '../lore/entry';
import { FIXED_POSITIONS, parsePosition } from '../lore/position';

const texts = z.array(z.string());
const count = z.int().min(0);

/** Any object, passed through unchanged. `z.record` would drop a key named `__proto__`, which a file may hold. */
export const openRecord = z.custom<Readonly<Record<string, unknown>>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'expected an object',
);

const position = z
  .string()
  .refine(parsePosition, `expected ${Object.values(FIXED_POSITIONS).join(', ')}, or a depth such as "@D:3 system"`);

const fields = {
  key: texts.readonly(),
  optional_filter: texts.readonly(),
  title_memo: z.string(),
  content: z.string(),
  enabled: z.boolean(),
  constant: z.boolean(),
  vectorized: z.boolean(),
  selective: z.boolean(),
  selectiveLogic: z.literal(Object.values(FILTER_LOGIC)),
  insertion_order: z.number(),
  insertion_position: position,
  outletName: z.string(),
  preventRecursion: z.boolean(),
  excludeRecursion: z.boolean(),
  delayUntilRecursion: count,
  probability: z.number().min(0).max(100),
  useProbability: z.boolean(),
  depth: count.nullable(),
  caseSensitive: z.boolean().nullable(),
  matchWholeWords: z.boolean().nullable(),
  group: z.string(),
  groupOverride: z.boolean(),
  groupWeight: z.number().min(0),
  useGroupScoring: z.boolean().nullable(),
  automationId: z.string(),
  sticky: count,
  cooldown: count,
  delay: count,
  ignoreBudget: z.boolean(),
  triggers: z.array(z.enum(TRIGGERS)).readonly(),
  additional_matching_sources: z.array(z.enum(MATCHING_SOURCES)).readonly(),
  characterFilter: z.object({ names: texts.readonly(), tags: texts.readonly(), isExclude: z.boolean() }),
  displayIndex: z.number(),
  extensions: openRecord,
  foreign: openRecord,
} satisfies { [Name in keyof EntryFields]: z.ZodType<EntryFields[Name]> };

/** Some of an entry's fields. It has no defaults, so that what is left out stays as it was. */
export const entryChanges = z.object(fields).partial();

/** A new entry. The book assigns its `uid`. */
export const newEntryFields = entryChanges.extend({ content: fields.content });
