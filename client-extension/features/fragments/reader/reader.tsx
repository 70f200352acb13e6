import { useEffect, useRef, useState } from 'preact/hooks';
import { routes } from '../../../../shared/contract/routes';
import { queries } from '../../../backend/queries/definitions';
import { prefersReducedMotion } from '../../../host/page/motion';
import { t } from '../../../host/translate';
import { DownloadLink } from '../../../ui/controls/download-link';
import { openDialog } from '../../../ui/dialogs/dialog';
import { ErrorNotice } from '../../../ui/display/notice';
import { useFileUrl } from '../../../ui/hooks/use-file-url';
import { useQuery } from '../../../ui/hooks/use-query';
import { DecipherButton } from '../decipher/decipher-button';
import { CertaintyBadge, FragmentProgress } from '../decipher/fragment-progress';
import type { FragmentProps, FragmentStore } from '../fragment-store';
import { passagesLabel } from '../labels';
import { EncodingChoice } from '../upload/encoding-choice';
import { AudioPlayer } from './audio-player';
import { PageButtons } from './page-buttons';
import { PassageView } from './passage-view';
import { SvgPicture } from './svg-picture';
import './reader.css';

const PAGE_SIZE = 60;
const MAX_ANIMATED = 10;

/**
 * Opens a dialog with a fragment's revealed passages. It closes when the chat's campaign changes.
 * `marked` is the index of a passage to highlight and scroll to.
 */
export function openReader(store: FragmentStore, fragmentId: number, marked?: number): void {
  const current = () => store.fragment(fragmentId);
  function DialogContent() {
    const fragment = current();
    if (!fragment) return <p class="rf-muted">{t`This fragment has been deleted, or is hidden again.`}</p>;
    return <Reader key={store.resealCount.value} store={store} fragment={fragment} marked={marked} />;
  }
  const dialog = openDialog({ title: current()?.title ?? t`Fragment`, content: () => <DialogContent /> });
  const { campaign } = store.app.library;
  const openedIn = campaign.peek()?.id;
  const stopFollowing = campaign.subscribe((played) => played?.id !== openedIn && dialog.close());
  void dialog.closed.then(stopFollowing);
}

function Reader({ store, fragment, marked }: FragmentProps & { marked: number | undefined }) {
  const { id, revealedChunks, totalChunks } = fragment;
  const { value, error } = useQuery(store.app.backend, queries.fragmentText(store.scope, id));
  const [page, setPage] = useState(Math.floor(Math.max(0, Math.min(marked ?? 0, revealedChunks - 1)) / PAGE_SIZE));
  const [revealedAtOpen] = useState(revealedChunks);
  const [scrollTarget, setScrollTarget] = useState(marked);
  const scrollTargetRef = useRef<HTMLDivElement>(null);
  const passages = value?.revealed.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE) ?? [];
  const isTargetLoaded = passages.some(({ index }) => index === scrollTarget);
  const goTo = (index: number) => {
    setPage(Math.floor(index / PAGE_SIZE));
    setScrollTarget(index);
  };
  const isNew = (index: number) => index >= Math.max(revealedAtOpen, revealedChunks - MAX_ANIMATED);

  useEffect(() => scrollTargetRef.current?.scrollIntoView({ block: 'center' }), [scrollTarget, isTargetLoaded]);

  return (
    <div class="rf-stack rf-reader">
      <div class="rf-reader-head">
        <FragmentProgress fragment={fragment} />
        <CertaintyBadge certainty={fragment.certainty} />
      </div>
      <ErrorNotice error={error} />
      {page === 0 && <Original store={store} fragment={fragment} />}
      {passages.map(({ index, text }) => (
        <div
          key={index}
          ref={index === scrollTarget ? scrollTargetRef : undefined}
          class="rf-reader-passage"
          aria-current={index === marked || undefined}
        >
          <PassageView text={text} reveal={isNew(index) && !prefersReducedMotion() ? { from: 0, to: 1 } : undefined} />
        </div>
      ))}
      <EncodingChoice store={store} fragment={fragment} />
      <PageButtons
        page={page + 1}
        pages={Math.ceil(revealedChunks / PAGE_SIZE)}
        onChange={(number) => goTo((number - 1) * PAGE_SIZE)}
      />
      {revealedAtOpen < totalChunks && (
        <div class="rf-reader-sealed">
          {revealedChunks < totalChunks && (
            <>
              <div class="rf-redacted" />
              <p class="rf-muted">{t`Still sealed: ${passagesLabel(totalChunks - revealedChunks)}`}</p>
            </>
          )}
          <DecipherButton store={store} fragment={fragment} onTurn={() => goTo(revealedChunks)} />
        </div>
      )}
    </div>
  );
}

/** The uploaded picture, recording or file, which is shown only at 100%. */
function Original({ store, fragment }: FragmentProps) {
  const { id, original, percent } = fragment;
  if (!original || percent < 100) return null;
  const input = { ...store.scopeRequest, params: { id } };
  return (
    <div class="rf-reader-original">
      {/^(image|audio)\//.test(original.contentType) && <Media store={store} fragment={fragment} />}
      {/\.svg$/i.test(original.filename) && <SvgPicture store={store} fragment={fragment} />}
      <DownloadLink backend={store.app.backend} route={routes.downloadOriginal} input={input}>
        {t`Save the original`}
      </DownloadLink>
    </div>
  );
}

function Media({ store, fragment: { id, title, original } }: FragmentProps) {
  const input = { ...store.scopeRequest, params: { id } };
  const { value: url, error } = useFileUrl(store.app.backend, routes.downloadOriginal, input);
  if (!url) return <ErrorNotice error={error} />;
  if (original?.contentType.startsWith('image/')) return <img src={url} alt={title} />;
  return <AudioPlayer url={url} title={title} />;
}
