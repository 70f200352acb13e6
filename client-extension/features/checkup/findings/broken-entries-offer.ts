import { signal as createSignal } from '@preact/signals';
import { compact, difference, filter, groupBy, intersection, sortBy, sumBy, unzip } from 'lodash-es';
import type { Finding } from '../../../../shared/checkup/finding';
import { entryTitle } from '../../../../shared/lore/entry';
import { t } from '../../../host/translate';
import { bookIdOf } from '../../../library/book-id';
import type { Offer, OfferChoice } from '../../../slots';
import { entriesLabel } from '../../../ui/wording/labels';
import type { AppliedFix, Checkup } from './checkup';
import type { CheckupCache } from './checkup-cache';

/** How many kinds of fault the offer describes. Its button fixes no others. */
const DESCRIBED = 2;

interface BrokenEntry {
  readonly checkup: Checkup;
  readonly errors: readonly Finding[];
  readonly title: string;
  /** The book's id. */
  readonly book: string;
}

/** Keeps the check-up running until the signal aborts, since it applies fixes only while it is shown. */
async function brokenEntriesIn(checkup: Checkup, signal: AbortSignal): Promise<BrokenEntry[]> {
  signal.throwIfAborted();
  signal.addEventListener('abort', checkup.show());
  await checkup.checkAgain();
  const report = checkup.report.peek();
  if (!report) throw new Error(checkup.error.peek());
  const byEntry = groupBy(filter(report.findings, { severity: 'error' }), 'uid');
  return Object.entries(byEntry).flatMap(([uid, errors]) => {
    const entry = report.book.get(Number(uid))?.entry;
    // The title of an entry that waits for a fragment would spoil it.
    if (entry?.requiredCertainty !== null) return [];
    return { checkup, errors, title: entryTitle(entry), book: bookIdOf(report.book.label) };
  });
}

/** Whether every fault of an entry can be fixed. Of two fixes for one field, the first would outdate the second. */
function isFixable({ errors }: BrokenEntry): boolean {
  const fields = errors.flatMap(({ fix }) => fix?.changes ?? []).flatMap(({ to }) => Object.keys(to));
  return errors.every(({ fix }) => fix) && new Set(fields).size === fields.length;
}

function fixAll(fixable: readonly BrokenEntry[], brokenCount: number): OfferChoice {
  const applied = createSignal<readonly AppliedFix[]>([]);
  const checkups = [...new Set(fixable.map(({ checkup }) => checkup))];
  // The check-up's own list says what is applied, as a fix can be undone there too.
  const appliedIn = (checkup: Checkup) => intersection(checkup.fixed.value, applied.value);
  async function apply(checkup: Checkup): Promise<void> {
    const errors = fixable.filter((broken) => broken.checkup === checkup).map(({ errors }) => [...errors]);
    // One step changes an entry once, so its second fault is fixed by a second step.
    for (const step of unzip(errors)) {
      const before = checkup.fixed.peek();
      await checkup.fix(compact(step));
      applied.value = [...applied.peek(), ...difference(checkup.fixed.peek(), before)];
    }
  }
  return {
    turnOn: t`Fix ${entriesLabel(fixable.length)}`,
    turnOff: t`Undo the fix`,
    onState: t`Fixed`,
    onResult: t`Broken entries fixed: ${fixable.length.toLocaleString()} of ${brokenCount.toLocaleString()}.`,
    isOn: () => checkups.flatMap(appliedIn).length > 0,
    async set(on) {
      for (const checkup of checkups) {
        if (on) await apply(checkup);
        else for (const fix of appliedIn(checkup)) await checkup.undo(fix);
      }
    },
  };
}

function describe(alike: readonly BrokenEntry[]): string[] {
  const [first] = alike;
  if (!first) return [];
  const who =
    alike.length === 1 ? t`“${first.title}”` : t`“${first.title}” and ${(alike.length - 1).toLocaleString()} more`;
  return first.errors.map(({ message, fix }) =>
    fix && isFixable(first) ? t`${who}: ${message} Fix: ${fix.label}.` : t`${who}: ${message}`,
  );
}

function offerFor(broken: readonly BrokenEntry[], total: number): Offer {
  const kinds = Object.values(
    groupBy(broken, ({ errors }) => errors.map(({ code, fix }) => [code, fix?.label]).join()),
  );
  const described = sortBy(kinds, [(alike) => !alike.every(isFixable), ({ length }) => -length]).slice(0, DESCRIBED);
  const fixable = described.flat().filter(isFixable);
  return {
    worth: broken.length / (broken.length + 1),
    result: t`Entries that cannot work as written: ${broken.length.toLocaleString()} of ${total.toLocaleString()}.`,
    examples: described.flatMap(describe),
    method: t`Found by checking every entry of the active books against your World Info settings.`,
    link: { label: t`Show them`, tab: 'checkup', book: (difference(broken, fixable)[0] ?? broken[0])?.book },
    ...(fixable.length > 0 && {
      effect: t`A fix is saved to its book, whose history keeps the earlier version.`,
      choice: fixAll(fixable, broken.length),
    }),
  };
}

/** Returns a function that makes the offer. One that was taken is made again as it was, so that it can be undone. */
export function brokenEntriesOffers(checkups: CheckupCache): (signal: AbortSignal) => Promise<Offer> {
  const madeByBooks = new Map<string, Offer>();
  return async (signal) => {
    const books = (await checkups.app.generation.activeBooks('anyone')).map(({ book }) => book);
    if (books.length === 0) return { worth: 0, result: t`No lorebook is active, so there is nothing to check.` };
    const ids = books.map(({ label }) => bookIdOf(label));
    const found = [];
    for (const uuid of ids) found.push(await brokenEntriesIn(checkups.of({ uuid, link: null }), signal));

    const earlier = madeByBooks.get(ids.join());
    if (earlier?.choice?.isOn()) return earlier;
    const [broken, total] = [found.flat(), sumBy(books, 'size')];
    if (broken.length === 0) return { worth: 0, result: t`None found in ${entriesLabel(total)}.` };
    const offer = offerFor(broken, total);
    madeByBooks.set(ids.join(), offer);
    return offer;
  };
}
