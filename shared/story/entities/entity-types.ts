import type { EntryFields } from '../../lore/entry';

export const DEFAULT_ENTITY_TYPES: readonly string[] = [
  'character(alias:npc)',
  'location',
  'item',
  'faction',
  'lore',
  'quest(entry:constant)',
  'rule(entry:constant)',
];

export interface EntityType {
  readonly name: string;
  readonly aliases: readonly string[];
  /** How a new entry of this type is set up. Only `constant` has an effect. */
  readonly entryFlags: readonly string[];
}

/** Reads `quest(entry:constant)` or `character(alias:npc, person)`. A word without a prefix takes the one before it. */
export function parseEntityTypeDefinition(definition: string): EntityType {
  const [name = '', flags = ''] = definition.toLowerCase().split(/[()]/);
  const lists = new Map<string, string[]>([
    ['entry', []],
    ['alias', []],
  ]);
  let prefix = 'entry';
  for (const flag of flags.split(/[,;]/)) {
    const words = flag.split(':').map((word) => word.trim());
    const value = words.pop();
    prefix = words[0] ?? prefix;
    if (value) lists.get(prefix)?.push(value);
  }
  return { name: name.trim(), aliases: lists.get('alias') ?? [], entryFlags: lists.get('entry') ?? [] };
}

export function findEntityType(types: readonly EntityType[], word: string): EntityType | undefined {
  const wanted = word.trim().toLowerCase();
  return types.find(({ name }) => name === wanted) ?? types.find(({ aliases }) => aliases.includes(wanted));
}

export function fieldsOfType(type: EntityType | undefined): Partial<EntryFields> {
  if (!type?.entryFlags.includes('constant')) return {};
  return { constant: true, enabled: true, probability: 100, useProbability: false };
}
