import { type NearKey, whyNot } from '../../../shared/engine/explain/why-not';
import type { Candidate } from '../../../shared/engine/indexed-book';
import { refOf } from '../../../shared/engine/indexed-book';
import { sameEntry } from '../../../shared/engine/verdict';
import type { StoredEntry } from '../../../shared/lore/book';
import type { Message } from '../../../shared/lore/message';
import { fingerprint } from '../../../shared/record/fingerprint';
import { inferRejection } from '../../../shared/record/infer-rejection';
import type { GenerationService } from '../../generation/generation';
import { replySpeakers } from '../../host/chat/characters';
import { t } from '../../host/translate';
import {
  type RejectionWords,
  rejectionWords,
  sourceWords,
  spanWords,
  type TitleOf,
} from '../../ui/wording/verdict-words';
import { nativeBookSavedAt } from './native-edits';
import { candidateOf, type RecordContext, titlesIn } from './record-context';

export interface Absence extends RejectionWords {
  /** A warning that the entry has been edited since the reply. */
  readonly caveat?: string;
}

/** Explains why an entry was not in a reply: from the record if it was a near miss, else by evaluating it again. */
export async function explainAbsence(
  candidate: Candidate,
  context: RecordContext,
  generation: GenerationService,
): Promise<Absence> {
  const { record, messages, replyAt, books = [] } = context;
  const titleOf = titlesIn(context);
  const miss = record.detail?.misses.find((one) => sameEntry(one, refOf(candidate)));
  if (miss) {
    const edited = miss.fingerprint !== fingerprint(candidate.entry);
    return {
      ...rejectionWords(miss.obstacle, titleOf),
      caveat: edited ? t`It has been edited since this reply.` : undefined,
    };
  }

  const injected = record.entries.flatMap((entry) => candidateOf(context, entry) ?? []);
  const { input, ports } = await generation.prepareScan(
    messages.slice(0, replyAt + (record.continued ? 1 : 0)),
    books,
    record.detail?.trigger,
  );
  // Outside a generation a group has no current speaker, so the reply's author is used.
  const prepared = { ports, input: { ...input, speaker: replySpeakers()(messages[replyAt] as Message) } };
  const { rejection = inferRejection(candidate, injected, record), nearKey } = await whyNot(
    candidate,
    injected,
    prepared,
  );
  const caveat = editedSince(candidate, record.detail?.at ?? sentAt(context));
  if (nearKey) return { ...nearKeyWords(nearKey, titleOf), caveat };
  if (rejection) return { ...rejectionWords(rejection, titleOf), caveat };
  return {
    why: t`As things stand now it would fire. The entry, a message or a setting has changed since, or the budget or a recursion limit ended the scan before it.`,
    remedy: t`Swipe the reply to scan again.`,
    caveat,
  };
}

function sentAt({ messages, replyAt }: RecordContext): string | undefined {
  const started = new Date(messages[replyAt]?.gen_started ?? Number.NaN);
  return Number.isNaN(started.getTime()) ? undefined : started.toISOString();
}

function editedSince({ book, entry }: Candidate, scannedAt: string | undefined): string | undefined {
  const savedAt = book.label.native ? nativeBookSavedAt(book.label.id) : (entry as Partial<StoredEntry>).updatedAt;
  if (savedAt === undefined || scannedAt === undefined || savedAt <= scannedAt) return undefined;
  return book.label.native
    ? t`Its book has been edited since this reply, and this explains the entry as it is now.`
    : t`It has been edited since this reply, and this explains it as it is now.`;
}

function nearKeyWords(found: NearKey, titleOf: TitleOf): RejectionWords {
  const { key } = found;
  switch (found.near) {
    case 'case':
      return {
        why: t`“${key}” is there in another letter case, and matching is case-sensitive.`,
        remedy: t`Turn off case-sensitive matching for it.`,
      };
    case 'inside-word':
      return {
        why: t`“${key}” is there only inside a longer word.`,
        remedy: t`Add the longer word as a key, or turn off whole-word matching for it.`,
      };
    case 'too-far':
      return {
        why: t`The key “${key}” last appeared ${spanWords(found.messagesAgo, 'messages')} ago, and scan depth is ${found.depth}.`,
        remedy: t`Raise its scan depth to ${found.messagesAgo}, or make it sticky.`,
      };
    case 'source':
      return {
        why: t`“${key}” is only in ${sourceWords(found.source)}, which it does not scan.`,
        remedy: t`Add that to its matching sources.`,
      };
    case 'entry':
      return {
        why: t`“${key}” is only in the text of “${titleOf(found.entry) ?? ''}”, which may not trigger it.`,
        remedy: t`Let that entry trigger others. An entry under RoleForge's rules cannot trigger one under SillyTavern's.`,
      };
  }
}
