import { openNativeEditor } from '../../../host/lore/native-editor';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Notice } from '../../../ui/display/notice';
import type { BookEditorState } from '../book-editor-state';

export function LinkNotice({ editor, link }: { editor: BookEditorState; link: string }) {
  const edit = () => {
    openNativeEditor(link);
    editor.app.windowLocation.value = undefined;
  };
  return (
    <Notice actions={<Button onClick={edit}>{t`Edit in SillyTavern`}</Button>}>
      {t`This is a link to SillyTavern's book “${link}”, so it is read-only here.`}
    </Notice>
  );
}
