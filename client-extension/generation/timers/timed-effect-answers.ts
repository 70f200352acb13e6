import { type Candidate, refOf } from '../../../shared/engine/indexed-book';
import { RULES } from '../../../shared/engine/rules';
import type { ActiveBook } from '../../../shared/engine/scan-input';
import { type EntryTimerKind, leftAfterReply, ScanTimers, type Timer } from '../../../shared/engine/timers';
import { sameEntry } from '../../../shared/engine/verdict';
import { entryTitle } from '../../../shared/lore/entry';
import { timersOf } from '../../../shared/record/chat-timers';
import { chatMessages } from '../../host/chat/chat';
import { worldInfoNames } from '../../host/lore/files/world-info-files';
import type { TimedEffectCall } from '../../host/lore/timed-effect-commands';
import { notify } from '../../host/page/toasts';
import { t } from '../../host/translate';
import { ADDITIONS_BOOK } from '../scan/delivery';
import type { ScanInputBuilder } from '../scan/scan-input-builder';
import { addTimerCommand, applyTimerCommands, type TimerCommand, timerCommandsFor } from './timer-commands';

/** The timers after the scan of a generation whose reply has not arrived, and so has no record to derive them from. */
export interface UnrecordedTimers {
  readonly timers: readonly Timer[];
  readonly obeyed: readonly TimerCommand[];
}

export interface TimerSources {
  readonly inputBuilder: ScanInputBuilder;
  readonly unrecorded: UnrecordedTimers | undefined;
  activeBooks(): Promise<readonly ActiveBook[]>;
}

/** How much longer the effect lasts, or `undefined` if it is not running. */
function timeLeft(candidate: Candidate, kind: EntryTimerKind, { unrecorded }: TimerSources): number | undefined {
  const messages = chatMessages();
  const commands = timerCommandsFor(messages).filter((command) => !unrecorded?.obeyed.includes(command));
  const timers = applyTimerCommands(commands, unrecorded?.timers ?? timersOf(messages, 'normal'), messages);
  const own = timers.filter((timer) => sameEntry(timer, refOf(candidate)));
  const timer = new ScanTimers(own, () => candidate)[kind].get(candidate);
  return timer && (unrecorded?.timers.includes(timer) ? leftAfterReply(timer) : timer.left);
}

const formatted = (left: number | undefined, { format }: TimedEffectCall): string =>
  format === 'number' ? String(left ?? 0) : String(left !== undefined);

function warn(message: string): '' {
  notify('warning', message);
  return '';
}

async function get(call: TimedEffectCall, kind: EntryTimerKind, candidates: Candidate[], sources: TimerSources) {
  const left = candidates.map((candidate) => timeLeft(candidate, kind, sources)).find((one) => one !== undefined);
  return left === undefined && (await hostHasEntry(call, sources))
    ? answerForNativeBook(call, sources)
    : formatted(left, call);
}

async function set(call: TimedEffectCall, kind: EntryTimerKind, candidate: Candidate, sources: TimerSources) {
  if (await hostHasEntry(call, sources)) return call.askHost();
  const { entry, book } = candidate;
  const title = entryTitle(entry);
  const effect = kind === 'sticky' ? t`Sticky` : t`Cooldown`;
  if (call.state === undefined) return warn(t`Say whether ${effect} is to be on, off or toggled.`);
  if (!entry[kind]) return warn(t`“${title}” has no ${effect}. Set it in the entry first.`);
  const on = call.state === 'toggle' ? timeLeft(candidate, kind, sources) === undefined : call.state === 'on';
  const unit = RULES[book.label.settings.rules].timerUnit;
  await addTimerCommand({ ...refOf(candidate), kind, unit, left: on ? entry[kind] : 0, fresh: false }, chatMessages());
  notify('success', on ? t`${effect} is now active for “${title}”.` : t`${effect} is now inactive for “${title}”.`);
  return '';
}

/** A copied book keeps its original's name. Where both are active, it is the original's entry that gets in. */
async function hostHasEntry({ file, uid }: TimedEffectCall, { activeBooks }: TimerSources): Promise<boolean> {
  if (!(await worldInfoNames()).includes(file)) return false;
  return (await activeBooks()).some(({ book }) => book.label.native && book.label.name === file && book.get(uid));
}

/** SillyTavern learns of a timer that our engine has started on one of its entries only when the reply arrives. */
function answerForNativeBook(call: TimedEffectCall, { unrecorded }: TimerSources) {
  const started = unrecorded?.timers.find(
    (timer) => timer.fresh && timer.kind === call.kind && sameEntry(timer, { book: call.file, uid: call.uid }),
  );
  return started && call.command === 'get' ? formatted(started.left, call) : call.askHost();
}

/** Answers `/wi-get-timed-effect` and `/wi-set-timed-effect` for library books, and passes the rest to SillyTavern. */
export async function answerTimedEffect(call: TimedEffectCall, sources: TimerSources): Promise<unknown> {
  const { command, file, uid, kind } = call;
  const { library, campaignBooks } = sources.inputBuilder;
  if (file === ADDITIONS_BOOK && command === 'get') return formatted(undefined, call);
  if (!library.books.peek().some(({ name, link }) => name === file && link === null)) {
    return answerForNativeBook(call, sources);
  }

  await campaignBooks.ready();
  const books = campaignBooks.named(file);
  const candidates = books.flatMap((book) => book.get(uid) ?? []);
  const [first] = candidates;
  if (!first && (await worldInfoNames()).includes(file)) return answerForNativeBook(call, sources);
  if (kind === undefined) return warn(t`The effect must be sticky or cooldown.`);
  if (books.length === 0) {
    return command === 'get' ? formatted(undefined, call) : warn(t`“${file}” is not in this chat’s campaign.`);
  }
  if (!first) return warn(t`“${file}” has no entry with that UID.`);
  return command === 'get' ? get(call, kind, candidates, sources) : set(call, kind, first, sources);
}
