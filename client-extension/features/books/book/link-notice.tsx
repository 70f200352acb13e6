import { openNativeEditor } from '../../../host/native-editor';
import { t } from '../../../host/translate';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import type { Desk } from '../desk';

export function LinkNotice({ desk, link }: { desk: Desk; link: string }) {
  const edit = () => {
    openNativeEditor(link);
    desk.app.place.value = undefined;
  };
  return (
    <Notice actions={<Button onClick={edit}>{t`Edit in SillyTavern`}</Button>}>
      {t`This is a link to SillyTavern's book “${link}”, so it is read-only here.`}
    </Notice>
  );
}
