import type { EntityType } from '../entities/entity-types';
import type { KnownEntry } from '../entities/known-entries';
import type { Model } from './model';
import type { Prompts } from './prompts';

/** What every job that asks the model is given. */
export interface ModelJobContext {
  readonly model: Model;
  readonly prompts: Prompts;
  readonly types: readonly EntityType[];
  readonly known: readonly KnownEntry[];
}

export const MAX_LORE_TOKENS = 4_000;
