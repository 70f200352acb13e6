import { entryKey, sameEntry } from '../../../shared/engine/verdict';
import { recordedEntry } from '../../../shared/record/recorded-entries';
import { chatSteering } from '../../generation/plan/chat-steering';
import { t } from '../../host/translate';
import { unmetPinAdvice } from './advice/advice';
import { AdviceView } from './advice/advice-view';
import { EntryRow } from './entry-row';
import type { RecordContext } from './record-context';

export function UnmetPins({ context }: { readonly context: RecordContext }) {
  const { unmetPins } = context.record.detail ?? {};
  if (!unmetPins) return null;
  return (
    <section class="rf-lore-unmet">
      <h3 class="rf-lore-warning">{t`Pinned, but not in the prompt`}</h3>
      <ul class="rf-list">
        {unmetPins.map((pin) => (
          <EntryRow key={entryKey(pin)} entry={pin} context={context}>
            <AdviceView advice={unmetPinAdvice(pin, context)} actions={context} />
          </EntryRow>
        ))}
      </ul>
    </section>
  );
}

export function MutedEntries({ context, title }: { readonly context: RecordContext; readonly title: string }) {
  const { record } = context;
  // An entry that was muted before a continue is still in the first part of the reply.
  const muted = record.detail?.muted?.filter((ref) => !recordedEntry(record, ref)) ?? [];
  if (muted.length === 0) return null;
  const steering = chatSteering();
  return (
    <section class="rf-lore-muted">
      <h3>{title}</h3>
      <ul class="rf-list">
        {muted.map((ref) => (
          <EntryRow key={entryKey(ref)} entry={steering.find((one) => sameEntry(one, ref)) ?? ref} context={context} />
        ))}
      </ul>
    </section>
  );
}
