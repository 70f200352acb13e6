import { useEffect, useRef, useState } from 'preact/hooks';
import { routes } from '../../../../shared/contract/routes';
import type { ExtractionRequest } from '../../../../shared/contract/subjects/map-routes';
import type { NeuralMap } from '../../../../shared/fragments/map/graph';
import { askModel, whyNoModel } from '../../../host/models/ask-model';
import { notify } from '../../../host/page/toasts';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { confirm } from '../../../ui/dialogs/ask';
import { ErrorNotice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { useTask } from '../../../ui/hooks/use-task';
import type { FragmentStore } from '../fragment-store';
import { passagesLabel } from '../labels';
import { mapRequest } from './map-request';

const REPLY_TOKENS = 1000;

async function nextBatch({ app, scopeRequest }: FragmentStore, signal: AbortSignal): Promise<ExtractionRequest | null> {
  return (await app.backend.call(routes.nextExtraction, scopeRequest, { signal })).reading;
}

/** What is new is counted on the map, since a model repeats itself from batch to batch and lists what the map has. */
async function totalsOf(store: FragmentStore, signal: AbortSignal): Promise<NeuralMap['totals']> {
  const body = await mapRequest(store, '');
  return (await store.app.backend.call(routes.neuralMap, { body }, { signal })).totals;
}

/** Has the model extract names and relations, batch by batch. Each batch is saved, so a stopped run can resume. */
async function enrich(
  store: FragmentStore,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<void> {
  const first = await nextBatch(store, signal);
  if (!first) return notify('info', t`The model has read all that is deciphered. Decipher more to give it more.`);
  const noModelReason = whyNoModel();
  if (noModelReason) throw new Error(noModelReason);
  const message = t`Your model will read ${passagesLabel(first.chunksLeft)}, a few to a request, and add the names and relations that it finds. You can stop at any time, and leaving the map stops it too.`;
  if (!(await confirm({ title: t`Find more connections?`, message, action: t`Start` }))) return;

  const before = await totalsOf(store, signal);
  for (let batch: ExtractionRequest | null = first; batch; batch = await nextBatch(store, signal)) {
    const { prompt, fragmentId: id, upTo, chunksLeft } = batch;
    onProgress(Math.max(0, 1 - chunksLeft / first.chunksLeft));
    const reply = await askModel({ system: prompt.system, prompt: prompt.user, replyTokens: REPLY_TOKENS }, { signal });
    const body = { campaignId: store.scope.campaignId, upTo, reply };
    await store.app.backend.call(routes.saveExtraction, { params: { id }, body });
  }
  const after = await totalsOf(store, signal);
  // A model's full name can merge two forms into one, so that the map has fewer names than before.
  const names = Math.max(0, after.names - before.names);
  const relations = Math.max(0, after.relations - before.relations);
  notify('success', t`The model has read it all. New names: ${names}. New relations: ${relations}.`);
}

/**
 * Says so when leaving the map stops an enrichment. It stops there so that no paid calls run without a visible Stop
 * button.
 */
function useNoticeOnLeaving(working: boolean): void {
  const isWorking = useRef(working);
  isWorking.current = working;
  useEffect(
    () => () => {
      if (isWorking.current)
        notify(
          'info',
          t`The model has stopped reading for the map. Press “Find more connections” there to go on from where it was.`,
        );
    },
    [],
  );
}

/** The "Find more connections" button, and the progress bar and error that go with it. */
export function useEnrichment(store: FragmentStore) {
  const task = useTask();
  const [fraction, setFraction] = useState<number>();
  const start = () => task.run((signal) => enrich(store, signal, setFraction)).then(() => setFraction(undefined));
  const working = fraction !== undefined;
  useNoticeOnLeaving(working);
  return {
    button: store.revealedKey.value !== '' && (
      <Button
        icon={working ? 'fa-stop' : 'fa-brain'}
        title={t`Have your model add names and relations from the deciphered text`}
        busy={task.busy && !working}
        onClick={working ? task.cancel : start}
      >
        {working ? t`Stop` : t`Find more connections`}
      </Button>
    ),
    status: (
      <>
        {working && <ProgressBar label={t`The model is reading`} value={fraction || undefined} />}
        <ErrorNotice error={task.error} />
      </>
    ),
  };
}
