import { addCommand } from '../../../host/page/commands';
import { t } from '../../../host/translate';
import type { FragmentStores } from '../fragment-stores';
import { scriptSafeTitle } from './by-title';

export function addCommands(stores: FragmentStores, signal: AbortSignal): void {
  const actions = () => import('./command-actions');
  const quiet = { description: t`true leaves the panel closed`, suggest: () => ['true', 'false'] };
  const titles = () =>
    (stores.shown.peek()?.fragments.peek() ?? [])
      .filter(({ percent, lock }) => percent < 100 && !lock)
      .map(({ title }) => scriptSafeTitle(title));

  addCommand(
    {
      name: 'rf-decipher',
      help: t`Opens the next passages of a fragment, and shows them.`,
      example: '/rf-decipher The Drowned Ledger',
      returns: t`the revealed text`,
      argument: { description: t`the fragment's title, or a part that only it has`, required: true, suggest: titles },
      named: { chunks: { description: t`how many passages to open, in place of the fragment's own number` }, quiet },
      run: async (title, named) => (await actions()).decipherByTitle(stores, title, named),
    },
    signal,
  );
  addCommand(
    {
      name: 'rf-ask',
      help: t`Asks the Lorekeeper, who knows only what has been deciphered.`,
      example: '/rf-ask Who sank the ferry?',
      returns: t`the answer, or the passages where no model is connected`,
      argument: { description: t`the question`, required: true },
      named: { quiet },
      run: async (question, named, stopped) => (await actions()).askByCommand(stores, question, named, stopped),
    },
    signal,
  );
  addCommand(
    {
      name: 'rf-fragments',
      help: t`Opens the panel with the fragments, the Lorekeeper and the lore map.`,
      example: '/rf-fragments map',
      argument: { description: t`the tab to show`, suggest: () => ['chat', 'map', 'fragments'] },
      run: async (tab) => (await actions()).openByCommand(stores, tab),
    },
    signal,
  );
}
