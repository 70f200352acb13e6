import { storedMemory } from './settings';

const DEFAULT_BUDGET = 1000;
/** Memories never take more of the context than this, or they would push out the messages that they are for. */
const MAX_CONTEXT_SHARE = 0.5;
export const BUDGET_RANGE = { min: 50, max: 32_000 };

export const isBudget = (tokens: unknown): tokens is number =>
  Number.isInteger(tokens) && Number(tokens) >= BUDGET_RANGE.min && Number(tokens) <= BUDGET_RANGE.max;

/** The open chat's budget, in tokens. */
export function memoryBudget(): number {
  const { budget } = storedMemory();
  return isBudget(budget) ? budget : DEFAULT_BUDGET;
}

/** The tokens that the open chat's memories may take of a prompt of this size. */
export function budgetWithin(promptSize: number): number {
  return Math.min(memoryBudget(), Math.floor(promptSize * MAX_CONTEXT_SHARE));
}
