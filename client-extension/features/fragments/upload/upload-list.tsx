import { difference } from 'lodash-es';
import { useEffect } from 'preact/hooks';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Notice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { discardDraft } from '../../../ui/drafts/drafts';
import type { FragmentStore } from '../fragment-store';
import { descriptionDraft, descriptionNames } from './description-draft';
import { isUploadListVisible, typeTextFor, type Upload, uploads } from './uploads';

export function UploadList({ store }: { store: FragmentStore }) {
  useEffect(() => {
    isUploadListVisible.value = true;
    return () => {
      isUploadListVisible.value = false;
    };
  }, []);
  const ofWorld = uploads.value.filter((upload) => upload.store.scope.worldId === store.scope.worldId);
  const withoutFile = difference(
    descriptionNames(store.scope.worldId),
    ofWorld.map(({ draftName }) => draftName),
  );
  return (
    <>
      {withoutFile.map((name) => (
        <DescriptionWithoutFile key={name} draftName={name} />
      ))}
      {ofWorld.map((upload) => (
        <UploadRow key={upload} upload={upload} />
      ))}
    </>
  );
}

function DescriptionWithoutFile({ draftName }: { draftName: string }) {
  return (
    <Notice actions={<Button onClick={() => discardDraft(draftName)}>{t`Discard`}</Button>}>
      <strong>{descriptionDraft(draftName).value?.filename}</strong>
      <p>{t`The text that you typed for it is kept. Add the file again to go on.`}</p>
    </Notice>
  );
}

function UploadRow({ upload }: { upload: Upload }) {
  const phase = upload.phase.value;
  const { name } = upload.file;
  const discard = () => {
    upload.remove();
    discardDraft(upload.draftName);
  };
  if (!phase) {
    const actions = (
      <>
        <Button onClick={() => typeTextFor(upload)}>{t`Go on typing`}</Button>
        <Button onClick={discard}>{t`Discard`}</Button>
      </>
    );
    return (
      <Notice actions={actions}>
        <strong>{name}</strong>
        <p>{t`Not sealed yet. The text that you typed for it is kept.`}</p>
      </Notice>
    );
  }
  if ('error' in phase) {
    const actions = (
      <>
        {phase.lacksText && <Button onClick={() => typeTextFor(upload)}>{t`Type it myself`}</Button>}
        {phase.retry && <Button onClick={phase.retry}>{t`Try again`}</Button>}
        <Button onClick={discard}>{t`Dismiss`}</Button>
      </>
    );
    return (
      <Notice tone="danger" actions={actions}>
        <strong>{name}</strong>
        <p>{phase.error}</p>
        {phase.retry && <p>{t`Its text is kept until you dismiss this or leave the page.`}</p>}
      </Notice>
    );
  }
  return (
    <div class="rf-card rf-stack">
      <div class="rf-row">
        <div class="rf-grow">
          <p class="rf-truncate">{name}</p>
          <p class="rf-hint" role="status">{`${phase.label}…`}</p>
        </div>
        <Button aria-label={t`Cancel ${name}`} onClick={upload.remove}>{t`Cancel`}</Button>
      </div>
      <ProgressBar label={name} value={phase.fraction} />
    </div>
  );
}
