import type { FragmentStore } from '../fragment-store';
import { conversationOf } from '../lorekeeper/conversation';
import { panelTab } from '../panel/panel-state';

/** Leaves the map for the Questions tab, and asks there. */
export function askLorekeeper(store: FragmentStore, question: string): void {
  panelTab.value = 'chat';
  conversationOf(store).submit(question);
}
