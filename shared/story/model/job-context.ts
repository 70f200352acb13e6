import type { EntityType } from '../entities/entity-types';
import type { KnownEntry } from '../entities/known-entries';
import type { Model } from './model';
import type { Prompts } from './prompts';

/** The model, settings and lore that every model job is given. */
export interface ModelJobContext {
  readonly model: Model;
  readonly prompts: Prompts;
  readonly types: readonly EntityType[];
  readonly known: readonly KnownEntry[];
}

export const MAX_LORE_TOKENS = 4_000;
