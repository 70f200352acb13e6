import { openNativeEditor } from '../../../host/lore/native-editor';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/controls/button';
import { Notice } from '../../../ui/display/notice';
import type { Desk } from '../book-editor-state';

export function LinkNotice({ desk, link }: { desk: Desk; link: string }) {
  const edit = () => {
    openNativeEditor(link);
    desk.app.windowLocation.value = undefined;
  };
  return (
    <Notice actions={<Button onClick={edit}>{t`Edit in SillyTavern`}</Button>}>
      {t`This is a link to SillyTavern's book “${link}”, so it is read-only here.`}
    </Notice>
  );
}
