import { isGroupTimer } from '../../../shared/engine/groups/group-cooldowns';
import { leftAfterReply } from '../../../shared/engine/timers';
import { FILTER_LOGIC } from '../../../shared/lore/entry';
import { STRATEGY_ICONS } from '../../../shared/lore/strategy';
import { findQuotation } from '../../../shared/record/excerpt';
import { fingerprint } from '../../../shared/record/fingerprint';
import type { LoreRecord, RecordedEntry } from '../../../shared/record/record';
import { recursionChain } from '../../../shared/record/recorded-entries';
import { t } from '../../host/translate';
import { Badge } from '../../ui/display/badge';
import { tokensLabel } from '../../ui/wording/labels';
import { positionName } from '../../ui/wording/position-names';
import { causeWords, groupRuleWords, listInQuotes, spanWords } from '../../ui/wording/verdict-words';
import { decoratorsApplied } from './decorated-words';
import { EntryButtons, FoldedText, UnplacedText } from './entry-parts';
import { candidateOf, masksText, type RecordContext, titlesIn } from './record-context';

interface Props {
  readonly entry: RecordedEntry;
  /** True if the entry was not in the previous reply. */
  readonly isNew: boolean;
  readonly context: RecordContext;
}

export function InjectedEntry({ entry, isNew, context }: Props) {
  const { cause } = entry;
  const current = candidateOf(context, entry);
  const edited = current && entry.fingerprint !== undefined && entry.fingerprint !== fingerprint(current.entry);
  const decoratorLines = current && !edited && !masksText().value ? current.decoratorLines : [];
  const chain = recursionChain(context.record, entry);
  const strategies = { constant: t`constant`, vectorized: t`vectorized`, normal: t`normal` };
  return (
    <li class="rf-lore-entry">
      <span role="img" aria-label={strategies[entry.strategy]}>
        {STRATEGY_ICONS[entry.strategy]}
      </span>
      <div class="rf-grow">
        {current && <EntryButtons candidate={current} actions={context} />}
        <p class="rf-row">
          <strong>{entry.comment}</strong>
          {isNew && <Badge tone="success">{t`new`}</Badge>}
          {edited && <Badge tone="warning">{t`edited since`}</Badge>}
        </p>
        <p class="rf-hint">{facts(entry).join(' · ')}</p>
        {cause && (
          <p>
            {[
              causeWords(cause, titlesIn(context)),
              ...checksPassed(entry),
              ...settingsApplied(entry, context.record),
              ...decoratorsApplied(entry, context.record),
            ].join(' ')}
          </p>
        )}
        {decoratorLines.length > 0 && cause && cause.reason !== 'decorator' && (
          <p class="rf-hint">{t`Its decorators: ${decoratorLines.join(' · ')}`}</p>
        )}
        <Quotation entry={entry} context={context} />
        {chain.length > 1 && <p class="rf-hint">{t`Chain: ${chain.map(({ comment }) => comment).join(' → ')}`}</p>}
        <UnplacedText {...entry} current={current} actions={context} />
        {current && <FoldedText candidate={current} />}
      </div>
    </li>
  );
}

function facts({ world, position, tokens, estimated, stickyCount, stickyUnit }: RecordedEntry): string[] {
  const sticky = Number.isFinite(stickyCount) && stickyCount > 0;
  return [
    world,
    position && positionName(position),
    tokens === undefined ? undefined : estimated ? t`about ${tokensLabel(tokens)}` : tokensLabel(tokens),
    sticky ? t`sticky: ${stickyUnit ? spanWords(stickyCount, stickyUnit) : stickyCount} left` : undefined,
  ].flatMap((fact) => fact || []);
}

/** Sentences on the filter, inclusion group and roll that an entry passed after its key matched. */
function checksPassed({ cause, group, roll }: RecordedEntry): string[] {
  const filter = cause?.reason === 'key' ? cause.filter : undefined;
  const wanted = filter?.logic === FILTER_LOGIC.any || filter?.logic === FILTER_LOGIC.all;
  return [
    filter && (wanted ? t`Its filter found ${listInQuotes(filter.found)}.` : t`Its filter did not rule it out.`),
    group && t`Won the group “${group.group}” among ${group.rivals + 1}.`,
    group && groupRuleWords(group.by),
    roll && t`Rolled ${Math.ceil(roll.rolled)}, needing ${roll.chance} or less.`,
  ].flatMap((words) => words ?? []);
}

/** Sentences on what the settings of its book and its groups did for an entry that got in. */
function settingsApplied({ book, uid, keptFirst, byOrder }: RecordedEntry, { timers = [] }: LoreRecord): string[] {
  const started = timers
    .filter(isGroupTimer)
    .filter((timer) => !timer.startedBy && timer.book === book && timer.uid === uid);
  return [
    ...(keptFirst ? [t`The budget ran short, and its book keeps constants first.`] : []),
    ...(byOrder ? [t`At its depth, entries stood by order and not by role.`] : []),
    ...started.map(
      (timer) => t`It put the group “${timer.group}” on cooldown for ${spanWords(leftAfterReply(timer), timer.unit)}.`,
    ),
  ];
}

/** The matched words in their message. */
function Quotation({ entry, context }: Pick<Props, 'entry' | 'context'>) {
  const { cause } = entry;
  if (cause?.reason !== 'key' || cause.seen.origin?.in !== 'message' || cause.seen.words.trim() === '') return null;
  const quotation = findQuotation(entry, context);
  if (!quotation) {
    return (
      <p class="rf-hint">{t`It matched “${cause.seen.words}” in a message that no longer shows those words, or is gone.`}</p>
    );
  }
  const { index, message, excerpt } = quotation;
  return (
    <blockquote class="rf-lore-quote">
      <span class="rf-hint">{`#${index} ${message.name}`}</span> {excerpt.before}
      <mark>{excerpt.words}</mark>
      {excerpt.after}
    </blockquote>
  );
}
