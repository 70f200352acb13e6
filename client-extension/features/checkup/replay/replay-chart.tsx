import { clamp, sortBy, sortedIndexOf } from 'lodash-es';
import { useMemo, useState } from 'preact/hooks';
import type { EntryTimeline, Replay } from '../../../../shared/checkup/replay/replay';
import { translatedList } from '../../../../shared/errors/message';
import type { Message } from '../../../../shared/lore/message';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { SelectField, TextField } from '../../../ui/controls/fields';
import { PagedList } from '../../../ui/controls/paged';
import { obstacleWords } from '../../../ui/wording/obstacle-words';
import { EntryLink, shownTitle } from '../entry-link';
import { lineBefore } from './line-before';
import { repliesLabel } from './replies-label';
import { type ReplyAmounts, Strip } from './strip';
import './replay.css';

export interface Replayed extends Replay {
  readonly messages: readonly Message[];
}

type ListName = 'fired' | 'cut' | 'never' | 'reply';

const includesReply = (replies: readonly number[], reply: number): boolean => sortedIndexOf(replies, reply) !== -1;
const oneEach = (replies: readonly number[]): ReplyAmounts => replies.map((reply) => [reply, 1]);

function listsOf({ timelines }: Replay): Record<Exclude<ListName, 'reply'>, EntryTimeline[]> {
  const most = (kind: 'fired' | 'cut') =>
    sortBy(
      timelines.filter((timeline) => timeline[kind].length > 0),
      (timeline) => -timeline[kind].length,
    );
  const never = timelines.filter(({ fired }) => fired.length === 0);
  return { fired: most('fired'), cut: most('cut'), never: sortBy(never, ({ rejection }) => !rejection) };
}

export function ReplayChart({ app, replayed }: { readonly app: App; readonly replayed: Replayed }) {
  const [shown, setShown] = useState<ListName>('fired');
  const [reply, setReply] = useState(replayed.replies.length - 1);
  const [query, setQuery] = useState('');
  const lists = useMemo(() => listsOf(replayed), [replayed]);
  const inReply = useMemo(
    () => [
      ...lists.fired.filter(({ fired }) => includesReply(fired, reply)),
      ...lists.cut.filter(({ cut }) => includesReply(cut, reply)),
    ],
    [lists, reply],
  );
  const words = query.trim().toLowerCase();
  const timelines = (shown === 'reply' ? inReply : lists[shown]).filter(
    ({ candidate }) => words === '' || shownTitle(candidate).toLowerCase().includes(words),
  );
  const options = [
    { value: 'fired', label: t`Fired (${lists.fired.length})` },
    { value: 'cut', label: t`Cut by the budget (${lists.cut.length})` },
    { value: 'never', label: t`Never fired (${lists.never.length})` },
    { value: 'reply', label: t`In the chosen reply (${inReply.length})` },
  ] as const;
  const choose = (chosen: number) => {
    setReply(chosen);
    setShown('reply');
  };

  return (
    <>
      <p role="status">
        {t`Over ${repliesLabel(replayed.replies.length)}: ${lists.fired.length} fired, ${lists.never.length} never did, ${lists.cut.length} cut by the budget.`}
      </p>
      <Overview replayed={replayed} reply={reply} onChoose={choose} />
      <div class="rf-checkup-bar">
        <SelectField<ListName> label={t`Entries`} value={shown} options={options} onChange={setShown} />
        <TextField label={t`Search titles`} type="search" value={query} onChange={setQuery} />
      </div>
      {timelines.length === 0 && <p class="rf-muted">{t`None. Choose other entries above.`}</p>}
      <PagedList key={shown} items={timelines} first={30}>
        {(timeline) => (
          <TimelineRow
            key={`${timeline.candidate.entry.uid} ${timeline.candidate.book.label.id}`}
            {...{ app, timeline }}
            replies={replayed.replies.length}
            chosen={shown === 'reply' ? reply : undefined}
          />
        )}
      </PagedList>
    </>
  );
}

/** A chart of the entries in each reply. An invisible slider covers it, for touch, mouse and keyboard alike. */
function Overview({ replayed, reply, onChoose }: { replayed: Replayed; reply: number; onChoose(reply: number): void }) {
  const { replies, messages } = replayed;
  const amounts = (kind: 'fired' | 'cut'): ReplyAmounts => replies.map((played, at) => [at, played[kind]]);
  const { messageId = 0, fired = 0, cut = 0 } = replies[reply] ?? {};
  const summary = t`Reply #${messageId}: ${fired} fired, ${cut} cut`;
  const step = (by: number) => () => onChoose(clamp(reply + by, 0, replies.length - 1));
  return (
    <div class="rf-card rf-replay-overview">
      <div class="rf-replay-scrubber">
        <Strip
          replies={replies.length}
          fired={amounts('fired')}
          cut={amounts('cut')}
          chosen={reply}
          label={t`Entries per reply`}
        />
        <input
          type="range"
          aria-label={t`Reply`}
          aria-valuetext={summary}
          max={replies.length - 1}
          value={reply}
          onInput={(event) => onChoose(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="rf-replay-axis rf-hint">
        <span>#{replies[0]?.messageId}</span>
        <span>
          <span class="rf-replay-fired">▲</span> {t`Fired`} <span class="rf-replay-cut">▼</span> {t`Cut by the budget`}
        </span>
        <span>#{replies.at(-1)?.messageId}</span>
      </div>
      <div class="rf-row">
        <strong class="rf-grow">{summary}</strong>
        <IconButton repeatable icon="fa-chevron-left" label={t`Earlier reply`} onClick={step(-1)} />
        <IconButton repeatable icon="fa-chevron-right" label={t`Later reply`} onClick={step(1)} />
      </div>
      <p class="rf-hint rf-truncate">{lineBefore(messages, messageId)}</p>
    </div>
  );
}

function outcomeOf({ fired, cut }: EntryTimeline, chosen: number | undefined): string {
  if (chosen !== undefined) return includesReply(cut, chosen) ? t`Cut by the budget` : t`Fired`;
  const counts = [fired.length > 0 && t`fired ${fired.length}×`, cut.length > 0 && t`cut ${cut.length}×`];
  return translatedList(counts.filter((count) => count !== false));
}

function whyNever({ rejection, candidate }: EntryTimeline): string {
  if (rejection) return obstacleWords(rejection).why;
  return candidate.entry.vectorized
    ? t`None of its keys came up. A replay does not search by meaning.`
    : t`None of its keys came up.`;
}

function TimelineRow({
  app,
  timeline,
  replies,
  chosen,
}: {
  app: App;
  timeline: EntryTimeline;
  replies: number;
  chosen?: number;
}) {
  const { candidate, fired, cut } = timeline;
  const outcome = outcomeOf(timeline, chosen);
  return (
    <li class="rf-replay-timeline">
      <div class="rf-replay-name">
        <EntryLink app={app} candidate={candidate} />
        <span class="rf-hint">{outcome}</span>
      </div>
      {fired.length + cut.length > 0 ? (
        <Strip replies={replies} fired={oneEach(fired)} cut={oneEach(cut)} chosen={chosen} label={outcome} />
      ) : (
        <p class="rf-hint">{whyNever(timeline)}</p>
      )}
    </li>
  );
}
