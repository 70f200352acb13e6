import { citationLabel } from '../../../shared/fragments/lorekeeper';
import { escapeMacros } from '../../../shared/text/escape-macros';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import type { Archive } from './archive';
import type { Archives } from './archives';
import { fragmentByTitle } from './by-title';
import { conversationOf } from './conversation';
import { openPanel } from './panel';
import { PANEL_TABS, showFragment } from './panel-place';

type Named = Readonly<Record<string, string | undefined>>;

const isQuiet = ({ quiet = '' }: Named) => /^(?:true|on|1)$/i.test(quiet);

/** The next command in a script may expand macros in what it is given. */
const piped = (texts: readonly string[]) => escapeMacros(texts.join('\n\n'));

async function shownArchive({ app: { library }, shown }: Archives): Promise<Archive> {
  await library.ready();
  const archive = shown.peek();
  if (archive) return archive;
  throw new Error(library.loadError.peek() ?? t`There is no world yet. Open Fragments in the wand menu to start one.`);
}

export async function decipherByTitle(archives: Archives, title: string, named: Named): Promise<string> {
  const chunks = named.chunks === undefined ? undefined : Number(named.chunks);
  if (chunks !== undefined && !(Number.isInteger(chunks) && chunks >= 1)) {
    throw new Error(t`chunks must be a whole number from 1 up.`);
  }
  const archive = await shownArchive(archives);
  // A script may have added the fragment a moment ago.
  await archive.refresh();
  const fragment = fragmentByTitle(await archive.loaded(), title);
  const { revealed } = await archive.decipher(fragment, chunks);
  if (revealed.length === 0) notify('info', t`${fragment.title} is fully deciphered already.`);
  if (!isQuiet(named)) {
    showFragment(fragment.id);
    openPanel(archives);
  }
  return piped(revealed.map(({ text }) => text));
}

export async function askByCommand(archives: Archives, question: string, named: Named): Promise<string> {
  if (question === '') throw new Error(t`Give a question to ask.`);
  const archive = await shownArchive(archives);
  if (!isQuiet(named)) openPanel(archives, 'chat');
  const exchange = await conversationOf(archive).ask(question);
  if (!exchange) return '';
  const { answer, sources } = exchange;
  return piped(answer === null ? sources.map((source) => `${citationLabel(source)}\n${source.text}`) : [answer]);
}

export function openByCommand(archives: Archives, wanted: string): string {
  const tab = PANEL_TABS.find((id) => id === wanted.toLowerCase());
  if (wanted !== '' && !tab) throw new Error(t`There is no tab "${wanted}". Choose ${PANEL_TABS.join(', ')}.`);
  openPanel(archives, tab);
  return '';
}
