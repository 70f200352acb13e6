import { clamp, sortBy, sortedIndexOf } from 'lodash-es';
import { useMemo, useState } from 'preact/hooks';
import type { Replay, Track } from '../../../../shared/checkup/replay/replay';
import { entryTitle } from '../../../../shared/lore/entry';
import type { Message } from '../../../../shared/lore/message';
import type { App } from '../../../app';
import { t } from '../../../host/translate';
import { IconButton } from '../../../ui/controls/button';
import { SelectField, TextField } from '../../../ui/controls/fields';
import { PagedList } from '../../../ui/controls/paged';
import { turnsLabel } from '../../../ui/wording/labels';
import { obstacleWords } from '../../../ui/wording/verdict-words';
import { EntryLink } from '../entry-link';
import { lineBefore } from './line-before';
import { Strip, type Tally } from './strip';
import './replay.css';

export interface Replayed extends Replay {
  readonly messages: readonly Message[];
}

type Shown = 'fired' | 'cut' | 'never' | 'turn';

const holds = (turns: readonly number[], turn: number): boolean => sortedIndexOf(turns, turn) !== -1;
const oneEach = (turns: readonly number[]): Tally => turns.map((turn) => [turn, 1]);

function listsOf({ tracks }: Replay): Record<Exclude<Shown, 'turn'>, Track[]> {
  const most = (kind: 'fired' | 'cut') =>
    sortBy(
      tracks.filter((track) => track[kind].length > 0),
      (track) => -track[kind].length,
    );
  const never = tracks.filter(({ fired }) => fired.length === 0);
  return { fired: most('fired'), cut: most('cut'), never: sortBy(never, ({ obstacle }) => !obstacle) };
}

export function ReplayChart({ app, replayed }: { readonly app: App; readonly replayed: Replayed }) {
  const [shown, setShown] = useState<Shown>('fired');
  const [turn, setTurn] = useState(replayed.turns.length - 1);
  const [query, setQuery] = useState('');
  const lists = useMemo(() => listsOf(replayed), [replayed]);
  const onTurn = useMemo(
    () => [
      ...lists.fired.filter(({ fired }) => holds(fired, turn)),
      ...lists.cut.filter(({ cut }) => holds(cut, turn)),
    ],
    [lists, turn],
  );
  const words = query.trim().toLowerCase();
  const tracks = (shown === 'turn' ? onTurn : lists[shown]).filter(
    ({ candidate }) => words === '' || entryTitle(candidate.entry).toLowerCase().includes(words),
  );
  const options = [
    { value: 'fired', label: t`Fired (${lists.fired.length})` },
    { value: 'cut', label: t`Cut by the budget (${lists.cut.length})` },
    { value: 'never', label: t`Never fired (${lists.never.length})` },
    { value: 'turn', label: t`On the chosen turn (${onTurn.length})` },
  ] as const;
  const choose = (chosen: number) => {
    setTurn(chosen);
    setShown('turn');
  };

  return (
    <>
      <p role="status">
        {t`Over ${turnsLabel(replayed.turns.length)}: ${lists.fired.length} fired, ${lists.never.length} never did, ${lists.cut.length} cut by the budget.`}
      </p>
      <Overview replayed={replayed} turn={turn} onChoose={choose} />
      <div class="rf-checkup-bar">
        <SelectField<Shown> label={t`Entries`} value={shown} options={options} onChange={setShown} />
        <TextField label={t`Search titles`} type="search" value={query} onChange={setQuery} />
      </div>
      {tracks.length === 0 && <p class="rf-muted">{t`None. Choose other entries above.`}</p>}
      <PagedList key={shown} items={tracks} first={30}>
        {(track) => (
          <TrackRow
            key={`${track.candidate.entry.uid} ${track.candidate.book.label.id}`}
            {...{ app, track }}
            turns={replayed.turns.length}
            chosen={shown === 'turn' ? turn : undefined}
          />
        )}
      </PagedList>
    </>
  );
}

/** How many entries each turn had. A slider lies over it, for finger, mouse and keyboard alike. */
function Overview({ replayed, turn, onChoose }: { replayed: Replayed; turn: number; onChoose(turn: number): void }) {
  const { turns, messages } = replayed;
  const tally = (kind: 'fired' | 'cut'): Tally => turns.map((played, at) => [at, played[kind]]);
  const { messageId = 0, fired = 0, cut = 0 } = turns[turn] ?? {};
  const summary = t`Reply #${messageId}: ${fired} fired, ${cut} cut`;
  const step = (by: number) => () => onChoose(clamp(turn + by, 0, turns.length - 1));
  return (
    <div class="rf-card rf-replay-overview">
      <div class="rf-replay-scrubber">
        <Strip
          turns={turns.length}
          fired={tally('fired')}
          cut={tally('cut')}
          chosen={turn}
          label={t`Entries per turn`}
        />
        <input
          type="range"
          aria-label={t`Turn`}
          aria-valuetext={summary}
          max={turns.length - 1}
          value={turn}
          onInput={(event) => onChoose(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="rf-replay-axis rf-hint">
        <span>#{turns[0]?.messageId}</span>
        <span>
          <span class="rf-replay-fired">▲</span> {t`fired`} <span class="rf-replay-cut">▼</span> {t`cut`}
        </span>
        <span>#{turns.at(-1)?.messageId}</span>
      </div>
      <div class="rf-row">
        <strong class="rf-grow">{summary}</strong>
        <IconButton icon="fa-chevron-left" label={t`Earlier turn`} onClick={step(-1)} />
        <IconButton icon="fa-chevron-right" label={t`Later turn`} onClick={step(1)} />
      </div>
      <p class="rf-hint rf-truncate">{lineBefore(messages, messageId)}</p>
    </div>
  );
}

function outcomeOf({ fired, cut }: Track, chosen: number | undefined): string {
  if (chosen !== undefined) return holds(cut, chosen) ? t`Cut by the budget` : t`Fired`;
  const counts = [fired.length > 0 && t`fired ${fired.length}×`, cut.length > 0 && t`cut ${cut.length}×`];
  return counts.filter(Boolean).join(', ');
}

function whyNever({ obstacle, candidate }: Track): string {
  if (obstacle) return obstacleWords(obstacle).why;
  return candidate.entry.vectorized
    ? t`None of its keys came up. A replay does not search by meaning.`
    : t`None of its keys came up.`;
}

function TrackRow({ app, track, turns, chosen }: { app: App; track: Track; turns: number; chosen?: number }) {
  const { candidate, fired, cut } = track;
  const outcome = outcomeOf(track, chosen);
  return (
    <li class="rf-replay-track">
      <div class="rf-replay-name">
        <EntryLink app={app} candidate={candidate} />
        <span class="rf-hint">{outcome}</span>
      </div>
      {fired.length + cut.length > 0 ? (
        <Strip turns={turns} fired={oneEach(fired)} cut={oneEach(cut)} chosen={chosen} label={outcome} />
      ) : (
        <p class="rf-hint">{whyNever(track)}</p>
      )}
    </li>
  );
}
