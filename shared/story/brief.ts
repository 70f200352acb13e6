import type { EntityType } from './entity-types';
import type { Known } from './known-entities';
import type { Model } from './model';
import type { Prompts } from './prompts';

/** What every job that asks the model is given. */
export interface Brief {
  readonly model: Model;
  readonly prompts: Prompts;
  readonly types: readonly EntityType[];
  readonly known: readonly Known[];
}

export const MOST_LORE_TOKENS = 4_000;
