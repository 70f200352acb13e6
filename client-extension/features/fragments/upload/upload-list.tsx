import { useEffect } from 'preact/hooks';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Notice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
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
  const phase = upload.phase.value;
  const { name } = upload.file;
  if ('error' in phase) {
    const actions = (
      <>
        {phase.lacksText && <Button onClick={() => typeTextFor(upload)}>{t`Type it myself`}</Button>}
        {phase.retry && <Button onClick={phase.retry}>{t`Try again`}</Button>}
        <Button onClick={upload.remove}>{t`Dismiss`}</Button>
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
          <p class="rf-hint" role="status">{`${phase.doing}…`}</p>
        </div>
        <Button aria-label={t`Cancel ${name}`} onClick={upload.remove}>{t`Cancel`}</Button>
      </div>
      <ProgressBar label={name} value={phase.fraction} />
    </div>
  );
}
