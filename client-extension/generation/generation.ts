import type { Library } from '../library/library';
import type { Generation } from './generation-api';

export type { Generation };

export function startGeneration(_library: Library, _signal: AbortSignal): Generation {
  return {} as Generation;
}
