import { useEffect } from 'preact/hooks';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { ProgressBar } from '../../../ui/progress-bar';
import type { Archive } from '../archive';
import { typeTextFor, type Upload, uploads, uploadsOnShow } from './uploads';

export function UploadList({ archive }: { archive: Archive }) {
  useEffect(() => {
    uploadsOnShow.value = true;
    return () => {
      uploadsOnShow.value = false;
    };
  }, []);
  const ofWorld = uploads.value.filter((upload) => upload.archive.scope.worldId === archive.scope.worldId);
  return (
    <>
      {ofWorld.map((upload) => (
        <UploadRow key={upload} upload={upload} />
      ))}
    </>
  );
}

function UploadRow({ upload }: { upload: Upload }) {
  const stage = upload.stage.value;
  const { name } = upload.file;
  if ('error' in stage) {
    const actions = (
      <>
        {stage.lacksText && <Button onClick={() => typeTextFor(upload)}>{t`Type it myself`}</Button>}
        {stage.retry && <Button onClick={stage.retry}>{t`Try again`}</Button>}
        <Button onClick={upload.remove}>{t`Dismiss`}</Button>
      </>
    );
    return (
      <Notice tone="danger" actions={actions}>
        <strong>{name}</strong>
        <p>{stage.error}</p>
        {stage.retry && <p>{t`Its text is kept until you dismiss this or leave the page.`}</p>}
      </Notice>
    );
  }
  return (
    <div class="rf-card rf-stack rf-upload">
      <div class="rf-row">
        <div class="rf-grow">
          <p class="rf-truncate">{name}</p>
          <p class="rf-hint" role="status">{`${stage.doing}…`}</p>
        </div>
        <Button aria-label={t`Cancel ${name}`} onClick={upload.remove}>{t`Cancel`}</Button>
      </div>
      <ProgressBar label={name} value={stage.fraction} />
    </div>
  );
}
