import type { App } from '../../app';
import { requireOpenChat } from '../../host/chat/chat';
import { switchArgument } from '../../host/page/command-arguments';
import { t } from '../../host/translate';
import { BUDGET_RANGE, isBudget } from './budget';
import { openMemory } from './recall/open-memory';
import { changeMemory, isMemoryOn } from './settings';

/** Runs `/rf-memory`. */
export async function switchMemory(app: App, state: string, budget: string | undefined): Promise<string> {
  requireOpenChat();
  const on = switchArgument(state);
  if (budget !== undefined && !(/^\s*\d+\s*$/.test(budget) && isBudget(Number(budget)))) {
    const { min, max } = BUDGET_RANGE;
    throw new Error(t`budget takes a whole number of tokens from ${min} to ${max}, not “${budget}”.`);
  }
  const change = { ...(state && { on }), ...(budget && { budget: Number(budget) }) };
  const saved = (state || budget) && changeMemory(change);
  const isOn = isMemoryOn();
  await Promise.all([saved, isOn && openMemory(app).prepare()]);
  return isOn ? 'on' : 'off';
}
