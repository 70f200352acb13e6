import { sumBy } from 'lodash-es';
import type { ComponentChildren } from 'preact';
import { refOf } from '../../../../shared/engine/indexed-book';
import { type EntryRef, entryKey } from '../../../../shared/engine/verdict';
import type { RecordedEntry } from '../../../../shared/record/record';
import { t } from '../../../host/translate';
import { PagedList } from '../../../ui/controls/paged';
import { entriesLabel, tokensLabel } from '../../../ui/wording/labels';
import { causeWords } from '../../../ui/wording/verdict-words';
import { AdditionsSection } from '../addition-rows';
import { adviceOn } from '../advice/advice';
import { AdviceView } from '../advice/advice-view';
import { UnplacedText } from '../entry-parts';
import { EntryRow } from '../entry-row';
import { candidateAt, candidateOf, type RecordContext, titlesIn } from '../record-context';
import { MutedEntries, UnmetPins } from '../steering-sections';
import type { LiveGroups } from './live-groups';

interface Props {
  readonly groups: LiveGroups;
  readonly isTyping: boolean;
  readonly context: RecordContext;
}

export function LiveList({ groups: { brought, staying, leaving, unplaced }, isTyping, context }: Props) {
  const { muted = [], unmetPins = [], misses = [], passages = [] } = context.record.detail ?? {};
  const steered = new Set([...muted, ...unmetPins].map(entryKey));
  const rows = (entries: readonly RecordedEntry[]): (RecordedEntry & EntryRef)[] =>
    entries.flatMap((entry) => {
      const candidate = candidateOf(context, entry);
      return candidate && !steered.has(entryKey(refOf(candidate))) ? [{ ...entry, ...refOf(candidate) }] : [];
    });
  const why = (entry: RecordedEntry & EntryRef) => <p class="rf-hint">{causeLine(entry, context)}</p>;
  const additions = passages.filter(({ unplaced: reason }) => !reason);
  const tokens = sumBy([...brought, ...staying], (entry) => entry.tokens ?? 0);
  return (
    <>
      <p class="rf-hint" role="status">
        {t`Next reply: ${entriesLabel(brought.length + staying.length)}, about ${tokensLabel(tokens)}.`}{' '}
        {brought.length === 0 &&
          (isTyping ? t`Your message brings no other entry.` : t`Type, to see what your message brings.`)}
      </p>
      <Section
        context={context}
        title={t`Your message brings`}
        entries={rows(brought)}
        detail={why}
        class="rf-live-brought"
      />
      <AdditionsSection additions={additions} context={context} />
      <UnmetPins context={context} />
      <Section context={context} title={t`In already`} entries={rows(staying)} detail={why} class="rf-live-staying" />
      <Section
        context={context}
        title={t`Fires, but has no place in the prompt`}
        entries={rows(unplaced)}
        detail={(entry) => <UnplacedText {...entry} current={candidateAt(context, entry)} actions={context} />}
      />
      <Section
        context={context}
        title={t`In the last reply, and leaving`}
        entries={rows(leaving)}
        class="rf-live-leaving"
      />
      <Section
        context={context}
        title={t`Nearly in`}
        entries={misses.filter((miss) => !steered.has(entryKey(miss)) && isPastKeys(miss.obstacle.reason))}
        detail={(miss) => (
          <AdviceView advice={adviceOn(miss.obstacle, candidateAt(context, miss), context)} actions={context} />
        )}
      />
      <MutedEntries context={context} title={t`Muted`} />
    </>
  );
}

/** The gates stop an entry before its keys are looked for, so their rejections do not show that it was wanted. */
const isPastKeys = (reason: string): boolean => ['filter', 'lost-group', 'lost-roll', 'over-budget'].includes(reason);

function causeLine({ cause, roll }: RecordedEntry, context: RecordContext): string {
  return [cause && causeWords(cause, titlesIn(context)), roll && t`It has to win its ${roll.chance}% roll.`]
    .filter(Boolean)
    .join(' ');
}

interface SectionProps<Row> {
  readonly title: string;
  readonly entries: readonly Row[];
  readonly context: RecordContext;
  readonly class?: string;
  detail?(entry: Row): ComponentChildren;
}

function Section<Row extends EntryRef>({ title, entries, context, detail, class: className }: SectionProps<Row>) {
  if (entries.length === 0) return null;
  return (
    <section class={className}>
      <h3>
        {title} <span class="rf-hint">{entries.length}</span>
      </h3>
      <PagedList items={entries}>
        {(entry) => (
          <EntryRow key={entryKey(entry)} entry={entry} context={context}>
            {detail?.(entry)}
          </EntryRow>
        )}
      </PagedList>
    </section>
  );
}
