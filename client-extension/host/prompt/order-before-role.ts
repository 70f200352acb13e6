// SillyTavern makes one message for each role at a depth, always assistant, user, system. To keep the entries' order,
// they are all handed over as system text, which it sorts by order, and that message is split once the prompt is built.
import { DEFAULT_DEPTH, type NativeEntry, PLACES } from '../../../shared/lore/native-entry';
import { ROLES, type Role } from '../../../shared/lore/position';
import { expandMacros, withVariablesRestored } from '../chat/macros';
import { context, hostModule } from '../context';
import { moveListener, onHostEvent } from '../events';
import { promptLayout } from '../lore/prompt-layout';
import { type MessageFormat, type RoleText, splitByRole, splitFormatted } from './split-by-role';

interface InstructModule {
  formatInstructModeChat(
    ...args: [
      name: string,
      text: string,
      isUser: boolean,
      isNarrator: boolean,
      avatar: '',
      user: string,
      character: string,
    ]
  ): string;
}

interface NamesContext {
  readonly name1: string;
  readonly name2: string;
  readonly powerUserSettings: { readonly instruct: { readonly enabled: boolean } };
}

/** The entries at one depth in the prompt's order, each with its own role. */
interface Block {
  readonly depth: number;
  readonly entries: readonly { readonly entry: NativeEntry; readonly role: Role }[];
}

/** Ends the listeners of the latest real generation and the latest dry run, which can overlap. */
const pending = new Map<boolean, AbortController>();

/** Makes the entries at these depths stand by their order in the prompt that is being built. It changes their `role`. */
export async function placeByOrder(
  delivered: readonly NativeEntry[],
  depths: ReadonlySet<number>,
  dryRun: boolean,
): Promise<void> {
  const format = messageFormat(await hostModule<InstructModule>('/scripts/instruct-mode.js'));
  const inPromptOrder = delivered.toSorted((a, b) => Number(b.order) - Number(a.order)).reverse();
  const blocks = [...depths].map((depth) => takeBlock(inPromptOrder, depth));

  pending.get(dryRun)?.abort();
  const controller = new AbortController();
  pending.set(dryRun, controller);
  // First, so that other extensions see the messages as they will be sent.
  const on = (event: string, listener: (...args: never[]) => unknown) => {
    onHostEvent(event, listener, controller.signal);
    moveListener(event, listener, 'first');
  };
  on('CHAT_COMPLETION_PROMPT_READY', ({ chat }: { chat: { role: string; content?: unknown }[] }) => {
    for (const texts of blocks.map(textsOf)) {
      const split = chat.map(({ role, content }) =>
        role === 'system' && typeof content === 'string' ? splitByRole(content, texts) : undefined,
      );
      const at = split.findLastIndex(Boolean);
      const runs = split[at];
      if (runs) chat.splice(at, 1, ...runs.map(({ role, text }) => ({ role, content: text })));
    }
  });
  on(
    'GENERATE_BEFORE_COMBINE_PROMPTS',
    ({ finalMesSend }: { finalMesSend: { message: string; injected?: boolean }[] }) => {
      for (const texts of blocks.map(textsOf)) {
        for (const item of finalMesSend.filter(({ injected }) => injected)) {
          item.message = splitFormatted(item.message, texts, format) ?? item.message;
        }
      }
    },
  );
  on('GENERATE_AFTER_DATA', (_: unknown, wasDryRun = false) => wasDryRun === dryRun && controller.abort());
}

function takeBlock(inPromptOrder: readonly NativeEntry[], depth: number): Block {
  const entries = inPromptOrder
    .filter((entry) => entry.position === PLACES.indexOf('depth') && Number(entry.depth ?? DEFAULT_DEPTH) === depth)
    .map((entry) => ({ entry, role: ROLES[Number(entry.role)] ?? 'system' }));
  for (const { entry } of entries) Object.assign(entry, { depth, role: ROLES.indexOf('system') });
  return { depth, entries };
}

/** A block's texts as SillyTavern has placed them: after its regex scripts, and without those that came out empty. */
function textsOf({ depth, entries }: Block): RoleText[] {
  const layout = promptLayout('normal', 'built');
  const placed = (entry: NativeEntry) =>
    expandMacros(layout.afterRegex(String(entry.content), { place: 'depth', depth, role: 'system' }));
  return withVariablesRestored(() => entries.map(({ entry, role }) => ({ role, text: placed(entry) }))).filter(
    ({ text }) => text !== '',
  );
}

function messageFormat({ formatInstructModeChat }: InstructModule): MessageFormat {
  return ({ role, text }) => {
    const { name1, name2, powerUserSettings } = context<NamesContext>();
    const name = role === 'user' ? name1 : name2;
    if (!powerUserSettings.instruct.enabled) return role === 'system' ? `${text}\n` : `${name}: ${text}\n`;
    return formatInstructModeChat(name, text, role === 'user', role === 'system', '', name1, name2);
  };
}
