import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { openDialog } from '../../../ui/dialogs/dialog';
import { LazyView } from '../../../ui/slots/lazy-view';
import type { FragmentProps } from '../fragment-store';

/** The form brings an English word list with it. */
const draftForm = { load: async () => (await import('./draft-form')).DraftForm };

/** Opens the dialog that drafts lorebook entries from a fragment's open text. `onOpen` is called just before. */
export function DraftLorebookButton({ store, fragment, onOpen }: FragmentProps & { onOpen?(): void }) {
  const open = () => {
    onOpen?.();
    openDialog({
      title: t`Draft entries from ${fragment.title}`,
      content: (close) => <LazyView view={draftForm} props={{ store, fragmentId: fragment.id, close }} />,
    });
  };
  return (
    <Button icon="fa-book-medical" disabled={fragment.revealedChunks === 0} onClick={open}>{t`Draft entries`}</Button>
  );
}
