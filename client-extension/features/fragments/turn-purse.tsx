import { debounce } from 'lodash-es';
import { useState } from 'preact/hooks';
import { routes } from '../../../shared/contract/routes';
import type { Economy } from '../../../shared/fragments/economy';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { NumberField, SwitchField } from '../../ui/controls/fields';
import { openDialog } from '../../ui/dialogs/dialog';
import { ErrorNotice } from '../../ui/display/notice';
import { ProgressBar } from '../../ui/display/progress-bar';
import { useTask } from '../../ui/hooks/use-task';
import { turnsLabel } from '../../ui/wording/labels';
import type { Archive } from './archive';
import { gameMasterControls } from './settings';
import { TurnJournal } from './turn-journal';
import { nextTurnLine } from './wording';

const USUAL_REPLIES = 5;
const TYPING_MS = 800;

/** The turns in hand. It opens the economy and the journal. */
export function TurnPurse({ archive }: { archive: Archive }) {
  const { repliesPerTurn, turns } = archive.economy.value;
  const show = () => openDialog({ title: t`Turns`, content: () => <Turns archive={archive} /> });
  return (
    <Button icon="fa-hourglass-half" onClick={show}>
      {repliesPerTurn === null ? t`Free turns` : turnsLabel(turns)}
    </Button>
  );
}

function Turns({ archive }: { archive: Archive }) {
  const economy = archive.economy.value;
  const { campaignId } = archive.scope;
  return (
    <div class="rf-stack">
      {economy.repliesPerTurn === null ? (
        <p>{t`Turns are free: decipher whenever you like.`}</p>
      ) : (
        <>
          <p>{`${t`In hand: ${turnsLabel(economy.turns)}.`} ${nextTurnLine(economy)}`}</p>
          <ProgressBar label={t`Towards the next turn`} value={economy.replies} max={economy.repliesPerTurn} />
        </>
      )}
      {gameMasterControls().value && campaignId !== null && <EconomyForm archive={archive} campaignId={campaignId} />}
      <TurnJournal archive={archive} />
    </div>
  );
}

function EconomyForm({ archive, campaignId }: { archive: Archive; campaignId: number }) {
  const { repliesPerTurn, turns } = archive.economy.value;
  const task = useTask();
  const [typed, setTyped] = useState<number | null>(repliesPerTurn ?? USUAL_REPLIES);
  const change = (body: Partial<Pick<Economy, 'repliesPerTurn' | 'turns'>>) =>
    task.run(() =>
      archive.showing(archive.app.backend.call(routes.setEarnedTurns, { params: { id: campaignId }, body })),
    );
  // On the way to "10" the field holds "1", a rate that would wipe out the replies counted so far.
  const [saveRate] = useState(() => debounce((rate: number) => change({ repliesPerTurn: rate }), TYPING_MS));
  const setRate = (rate: number | null) => {
    setTyped(rate);
    if (rate === null) saveRate.cancel();
    else void saveRate(rate);
  };
  return (
    <div class="rf-card rf-stack">
      <SwitchField
        label={t`Earn turns by playing`}
        hint={t`Only new replies count: swiping and regenerating earn nothing.`}
        value={repliesPerTurn !== null}
        onChange={(on) => change({ repliesPerTurn: on ? (typed ?? USUAL_REPLIES) : null })}
      />
      {repliesPerTurn !== null && (
        <>
          <NumberField
            label={t`Replies that earn a turn`}
            min={1}
            max={1000}
            value={typed}
            onChange={setRate}
            onBlur={() => saveRate.flush()}
          />
          <div class="rf-row">
            <Button icon="fa-plus" busy={task.busy} onClick={() => change({ turns: turns + 1 })}>
              {t`Grant a turn`}
            </Button>
            <Button icon="fa-minus" disabled={turns === 0} onClick={() => task.busy || change({ turns: turns - 1 })}>
              {t`Take one away`}
            </Button>
          </div>
        </>
      )}
      <ErrorNotice error={task.error} />
    </div>
  );
}
