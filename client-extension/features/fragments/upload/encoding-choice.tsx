import { routes } from '../../../../shared/contract/routes';
import { t } from '../../../host/translate';
import { SelectField } from '../../../ui/controls/fields';
import { ErrorNotice } from '../../../ui/display/notice';
import { useTask } from '../../../ui/hooks/use-task';
import type { FragmentProps } from '../fragment-store';

/** What each encoding is for, by its label in the Encoding Standard. */
const encodingNames = (): Record<string, string> => ({
  'utf-8': t`Unicode (UTF-8)`,
  'utf-16le': t`Unicode (UTF-16)`,
  'windows-1252': t`Western (Windows-1252)`,
  macintosh: t`Western (Mac Roman)`,
  'windows-1250': t`Central European (Windows-1250)`,
  'iso-8859-2': t`Central European (ISO-8859-2)`,
  'windows-1257': t`Baltic (Windows-1257)`,
  'windows-1251': t`Cyrillic (Windows-1251)`,
  'koi8-r': t`Cyrillic (KOI8-R)`,
  'iso-8859-5': t`Cyrillic (ISO-8859-5)`,
  ibm866: t`Cyrillic (DOS 866)`,
  'windows-1253': t`Greek (Windows-1253)`,
  'windows-1254': t`Turkish (Windows-1254)`,
  'windows-1255': t`Hebrew (Windows-1255)`,
  'windows-1256': t`Arabic (Windows-1256)`,
  'windows-874': t`Thai (Windows-874)`,
  'windows-1258': t`Vietnamese (Windows-1258)`,
  gb18030: t`Simplified Chinese (GB18030)`,
  big5: t`Traditional Chinese (Big5)`,
  shift_jis: t`Japanese (Shift JIS)`,
  'euc-jp': t`Japanese (EUC-JP)`,
  'euc-kr': t`Korean (EUC-KR)`,
});

/** Names the encoding of a file that did not state one, and reads the file again in another. */
export function EncodingChoice({ store, fragment: { id, original } }: FragmentProps) {
  const task = useTask();
  if (!original?.encoding) return null;
  const { name, guessed } = original.encoding;
  const options = Object.entries({ [name]: name, ...encodingNames() }).map(([value, label]) => ({ value, label }));
  const reread = (encoding: string) =>
    store.app.backend.call(routes.rereadFragment, {
      params: { id },
      body: { encoding, campaignId: store.scope.campaignId },
    });
  return (
    <div class="rf-stack">
      <SelectField
        label={guessed ? t`Encoding (guessed)` : t`Encoding`}
        hint={t`How the file stores its letters. If they look wrong, choose another. Progress is kept.`}
        value={name}
        options={options}
        onChange={(encoding) => task.run(() => reread(encoding))}
      />
      <ErrorNotice error={task.error} />
    </div>
  );
}
