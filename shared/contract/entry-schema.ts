import * as z from 'zod/mini';
import { inEnglish, msg } from '../errors/message';
import { BEHAVIOURS, type EntryFields, FILTER_LOGIC, MATCHING_SOURCES, TRIGGERS } from '../lore/entry';
import { FIXED_POSITIONS, parsePosition } from '../lore/position';
import { REQUIRED_CERTAINTIES } from '../lore/required-certainty';
import { count } from './fields';

const texts = z.array(z.string());

/** Any object, passed through unchanged. `z.record` would drop a key named `__proto__`, which a file may hold. */
export const openRecord = z.custom<Readonly<Record<string, unknown>>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  inEnglish(msg`expected an object`),
);

const POSITION_EXPECTED = msg`expected ${Object.values(FIXED_POSITIONS).join(', ')}, or a depth such as "@D:3 system"`;
const position = z.string().check(z.refine(parsePosition, { params: { message: POSITION_EXPECTED } }));

const fields = {
  key: z.readonly(texts),
  optional_filter: z.readonly(texts),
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
  probability: z.number().check(z.minimum(0), z.maximum(100)),
  useProbability: z.boolean(),
  depth: z.nullable(count),
  caseSensitive: z.nullable(z.boolean()),
  matchWholeWords: z.nullable(z.boolean()),
  group: z.string(),
  groupOverride: z.boolean(),
  groupWeight: z.number().check(z.minimum(0)),
  useGroupScoring: z.nullable(z.boolean()),
  automationId: z.string(),
  sticky: count,
  cooldown: count,
  delay: count,
  ignoreBudget: z.boolean(),
  triggers: z.readonly(z.array(z.enum(TRIGGERS))),
  additional_matching_sources: z.readonly(z.array(z.enum(MATCHING_SOURCES))),
  characterFilter: z.object({ names: z.readonly(texts), tags: z.readonly(texts), isExclude: z.boolean() }),
  displayIndex: z.number(),
  folder: z.string(),
  tags: z.readonly(texts),
  locked: z.boolean(),
  groupCooldown: count,
  wakes: z.nullable(z.readonly(z.array(z.int()))),
  requiredCertainty: z.nullable(z.enum(REQUIRED_CERTAINTIES)),
  behavesAs: z.enum(BEHAVIOURS),
  extensions: openRecord,
  foreign: openRecord,
} satisfies { [Name in keyof EntryFields]: z.ZodMiniType<EntryFields[Name]> };

/** Some of an entry's fields. It has no defaults, so that what is left out stays as it was. */
export const entryChanges = z.partial(z.object(fields));

/** A new entry. The book assigns its `uid`. */
export const newEntryFields = z.extend(entryChanges, { content: fields.content });
