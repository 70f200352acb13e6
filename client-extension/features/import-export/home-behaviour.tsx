import { useState } from 'preact/hooks';
import { routes } from '../../../shared/contract/routes';
import type { HomeBehaviour } from '../../../shared/contract/subjects/import-export-routes';
import { translatedList } from '../../../shared/errors/message';
import type { BookSummary } from '../../../shared/lore/book';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { Button } from '../../ui/controls/button';
import { openDialog } from '../../ui/dialogs/dialog';
import { ErrorNotice } from '../../ui/display/notice';
import { useLoaded } from '../../ui/hooks/use-loaded';
import { useTask } from '../../ui/hooks/use-task';
import { offerUndo } from './offer-undo';
import { reportLines, SentenceList } from './report-lines';

interface Props {
  readonly app: App;
  readonly book: BookSummary;
}

/** Shown only for a book that would behave differently in the program that it was imported from. */
export function HomeBehaviourButton({ app, book }: Props) {
  // The answer takes reading the whole book, so it is asked for once, and not after each edit.
  const { value: offer, reload } = useLoaded(
    () => app.backend.call(routes.getHomeBehaviour, { params: { uuid: book.uuid } }),
    [book.uuid],
  );
  const [program] = offer?.programs ?? [];
  if (!offer || !program) return null;
  const title = t`Behave as in ${program}`;
  const open = async () => {
    const content = (close: () => void) => <HomeBehaviourOffer app={app} book={book} offer={offer} close={close} />;
    await openDialog({ title, content }).closed;
    reload();
  };
  return (
    <Button icon="fa-house" onClick={open}>
      {title}
    </Button>
  );
}

function HomeBehaviourOffer({ app, book, offer, close }: Props & { offer: HomeBehaviour; close(): void }) {
  const task = useTask();
  const [applied, setApplied] = useState<{ undo(): Promise<void> }>();
  const programs = translatedList(offer.programs);
  const toggle = async () => {
    if (applied) return applied.undo().then(() => setApplied(undefined));
    const { stepId } = await app.backend.call(routes.applyHomeBehaviour, { params: { uuid: book.uuid } });
    setApplied({ undo: offerUndo(app, book, { stepId, label: t`Made to behave as in ${programs}` }) });
  };
  return (
    <div class="rf-stack">
      <p role="status">
        {applied
          ? t`“${book.name}” now behaves as in ${programs}.`
          : t`“${book.name}” behaves as SillyTavern reads it, but was written for ${programs}. The two differ:`}
      </p>
      {!applied && <SentenceList lines={reportLines(offer, 'differences')} />}
      <ErrorNotice error={task.error} />
      <div class="rf-actions">
        <Button onClick={close}>{applied ? t`Done` : t`Keep it as it is`}</Button>
        <Button variant={applied ? undefined : 'primary'} busy={task.busy} onClick={() => task.run(toggle)}>
          {applied ? t`Undo` : t`Change the book`}
        </Button>
      </div>
    </div>
  );
}
