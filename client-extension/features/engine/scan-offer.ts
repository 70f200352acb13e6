import { scan } from '../../../shared/engine/scan';
import { timeSlices } from '../../../shared/engine/time-slices';
import type { App } from '../../app';
import { needsOurScan } from '../../generation/books/native-extensions';
import type { GenerationService } from '../../generation/generation';
import { chatSteering } from '../../generation/plan/chat-steering';
import { anyForgiving, keyMatching } from '../../generation/plan/key-matching';
import { chatMessages } from '../../host/chat/chat';
import { nativeEntriesOf } from '../../host/lore/native-books';
import { hostScanCost } from '../../host/lore/scan-cost';
import { t } from '../../host/translate';
import type { Offer, OfferChoice } from '../../slots';
import { entriesLabel } from '../../ui/wording/labels';

/** A shorter wait is not worth a user's attention. */
const NOTICEABLE_MS = 20;
/** The saving at which this offer has half of the greatest worth. */
const LONG_WAIT_MS = 300;

/** RoleForge's whole step: loading the books, and scanning them. */
async function timeOurScan(generation: GenerationService): Promise<number> {
  const start = performance.now();
  const { input, ports } = await generation.prepareScan(chatMessages(), await generation.activeBooks());
  await scan(input, ports);
  return performance.now() - start;
}

const wholeMs = (ms: number) => Math.ceil(Number(ms.toPrecision(2))).toLocaleString();

export async function scanOffer({ generation, library }: App, signal: AbortSignal): Promise<Offer> {
  const { scansNativeBooks } = generation;
  const choice: OfferChoice = {
    turnOn: t`Turn on the faster scan`,
    turnOff: t`Turn off the faster scan`,
    isOn: () => scansNativeBooks.value,
    set(on) {
      scansNativeBooks.value = on;
    },
  };
  const books = await generation.activeBooks();
  if (books.length === 0) return { worth: 0, result: t`No lorebook is active, so there is nothing to scan.`, choice };
  const alreadyOurs = { worth: 0, result: t`RoleForge already does the scanning in this chat.`, choice };
  const hasOwnLore = library.activeBooks.peek().length + chatSteering().length > 0;
  if (hasOwnLore || anyForgiving(keyMatching().peek())) return alreadyOurs;

  const pause = timeSlices(signal);
  const entries = [];
  for (const { book } of books) entries.push(await nativeEntriesOf(book.label.name, pause));
  const globalLore = entries.flat();
  if (needsOurScan({ globalLore, characterLore: [], chatLore: [], personaLore: [] })) return alreadyOurs;

  const host = await hostScanCost(globalLore, pause);
  const total = entriesLabel(globalLore.length);
  const times = [];
  // The first scan also fills the index and the token counts, which later messages reuse.
  for (let run = 0; run < 3; run++) {
    await pause();
    times.push(await timeOurScan(generation));
  }
  const ours = Math.min(...times);
  const saved = host.ms - ours;
  if (saved < NOTICEABLE_MS)
    return { worth: 0, result: t`With ${total}, you would not notice the difference.`, choice };
  return {
    worth: saved / (saved + LONG_WAIT_MS),
    result: t`Each message finds its lore in ${wholeMs(ours)} ms instead of ${wholeMs(host.ms)} ms or more.`,
    effect: t`RoleForge searches your World Info in SillyTavern’s place, in all chats. The same entries reach the model, and timed effects rewind when you swipe.`,
    method: t`Timed just now on your ${total}. SillyTavern’s figure comes from timing its preparation of ${host.sampled} of them.`,
    choice,
  };
}
