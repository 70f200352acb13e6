import { difference } from 'lodash-es';
import { useEffect } from 'preact/hooks';
import { FRAGMENT_REFUSALS } from '../../../../shared/fragments/refusal-codes';
import { imageReaders } from '../../../host/models/captions';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Notice } from '../../../ui/display/notice';
import { ProgressBar } from '../../../ui/display/progress-bar';
import { discardDraft } from '../../../ui/drafts/drafts';
import type { FragmentProps, FragmentStore } from '../fragment-store';
import { describeLeftOutPages, describeScannedPdf } from './describe-pages';
import { descriptionDraft, descriptionNames } from './description-draft';
import { EncodingChoice } from './encoding-choice';
import { pagesLeftOut } from './pdf-text';
import { sealWithTypedText } from './seal-file';
import { isUploadListVisible, startOver, type Upload, uploads } from './uploads';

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
        <UploadRow key={upload} store={store} upload={upload} />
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

/** Says what was guessed or left out when a file was sealed, and offers to mend it. */
function ReadingNotice({ store, fragment, upload, dismiss }: FragmentProps & { upload: Upload; dismiss(): void }) {
  const pages = fragment.original?.pagesWithoutText ?? [];
  const actions = (
    <>
      {pages.length > 0 && (
        <Button onClick={() => startOver(upload, describeLeftOutPages(fragment))}>
          {pages.length === 1 ? t`Caption it` : t`Caption them`}
        </Button>
      )}
      <Button onClick={dismiss}>{t`Dismiss`}</Button>
    </>
  );
  return (
    <Notice tone="warning" actions={actions}>
      <strong>{upload.file.name}</strong>
      {pages.length > 0 && <p>{pagesLeftOut(pages)}</p>}
      {fragment.original?.hasUnclosedComment && (
        <p>{t`A comment (<!-- or %%) is never closed, so all text after it was left out.`}</p>
      )}
      <EncodingChoice store={store} fragment={fragment} />
    </Notice>
  );
}

function UploadRow({ store, upload }: { store: FragmentStore; upload: Upload }) {
  const phase = upload.phase.value;
  const { name } = upload.file;
  const discard = () => {
    upload.remove();
    discardDraft(upload.draftName);
  };
  const typeText = () => startOver(upload, sealWithTypedText);
  if (!phase && upload.fragmentId !== undefined) {
    const fragment = store.fragment(upload.fragmentId);
    return fragment ? <ReadingNotice store={store} fragment={fragment} upload={upload} dismiss={discard} /> : null;
  }
  if (!phase) {
    const actions = (
      <>
        <Button onClick={typeText}>{t`Go on typing`}</Button>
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
    const isScanned = phase.code === FRAGMENT_REFUSALS.scanned;
    const lacksText = isScanned || phase.code === FRAGMENT_REFUSALS.needsText;
    const sealed = store.fragment(upload.fragmentId ?? 0);
    const typeInstead = sealed ? () => startOver(upload, describeLeftOutPages(sealed, [])) : typeText;
    const actions = (
      <>
        {isScanned && imageReaders().length > 0 && (
          <Button onClick={() => startOver(upload, describeScannedPdf)}>{t`Caption its pages`}</Button>
        )}
        {lacksText && <Button onClick={typeInstead}>{t`Type it myself`}</Button>}
        {phase.retry && <Button onClick={phase.retry}>{t`Try again`}</Button>}
        <Button onClick={discard}>{t`Dismiss`}</Button>
      </>
    );
    return (
      <Notice tone="danger" actions={actions}>
        <strong>{name}</strong>
        <p>{phase.error}</p>
        {phase.retry && !lacksText && <p>{t`Its text is kept until you dismiss this or leave the page.`}</p>}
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
