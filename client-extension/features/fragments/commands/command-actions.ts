import { citationLabel } from '../../../../shared/fragments/fragment';
import { escapeMacros } from '../../../../shared/text/escape-macros';
import { booleanArgument } from '../../../host/page/command-arguments';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { lockWords } from '../conditions/lock-words';
import type { FragmentStore } from '../fragment-store';
import type { FragmentStores } from '../fragment-stores';
import { conversationOf } from '../lorekeeper/conversation';
import { openPanel } from '../panel/open-panel';
import { PANEL_TABS, showFragment } from '../panel/panel-state';
import { fragmentByTitle } from './by-title';

type NamedArguments = Readonly<Record<string, string | undefined>>;

/** Joins texts into a command's result. Macros are disabled, because the next command in the pipe may expand them. */
const pipeResult = (texts: readonly string[]) => escapeMacros(texts.join('\n\n'));

async function shownStore({ app: { library }, shown }: FragmentStores): Promise<FragmentStore> {
  await library.ready();
  const store = shown.peek();
  if (store) return store;
  throw new Error(
    library.loadError.peek() ?? t`There is no universe yet. Open “Decipher” in RoleForge’s side panel to start one.`,
  );
}

export async function decipherByTitle(stores: FragmentStores, title: string, named: NamedArguments): Promise<string> {
  const isQuiet = booleanArgument('quiet', named.quiet);
  const count = named.chunks === undefined ? undefined : Number(named.chunks);
  if (count !== undefined && !(Number.isInteger(count) && count >= 1)) {
    throw new Error(t`chunks must be a whole number from 1 up.`);
  }
  const store = await shownStore(stores);
  // A script may have added the fragment a moment ago.
  await store.refresh();
  const fragment = fragmentByTitle(await store.loaded(), title);
  if (fragment.lock) throw new Error(`${t`“${fragment.title}” is locked.`} ${lockWords(fragment.lock)}`);
  const { revealed } = await store.decipher(fragment, count);
  if (revealed.length === 0) notify('info', t`${fragment.title} is fully deciphered already.`);
  if (!isQuiet) {
    showFragment(fragment.id);
    openPanel(stores);
  }
  return pipeResult(revealed.map(({ text }) => text));
}

export async function askByCommand(
  stores: FragmentStores,
  question: string,
  named: NamedArguments,
  stopped: AbortSignal,
): Promise<string> {
  if (question === '') throw new Error(t`Give a question to ask.`);
  const isQuiet = booleanArgument('quiet', named.quiet);
  const store = await shownStore(stores);
  if (!isQuiet) openPanel(stores, 'chat');
  stopped.throwIfAborted();
  const conversation = conversationOf(store);
  stopped.addEventListener('abort', () => conversation.pending.peek()?.stop());
  const exchange = await conversation.ask(question);
  if (!exchange) return '';
  const { answer, sources } = exchange;
  return pipeResult(answer === null ? sources.map((source) => `${citationLabel(source)}\n${source.text}`) : [answer]);
}

export function openByCommand(stores: FragmentStores, wanted: string): string {
  const tab = PANEL_TABS.find((id) => id === wanted.toLowerCase());
  if (wanted !== '' && !tab) throw new Error(t`There is no tab "${wanted}". Choose ${PANEL_TABS.join(', ')}.`);
  openPanel(stores, tab);
  return '';
}
