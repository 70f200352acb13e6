import { difference } from 'lodash-es';
import { useMemo } from 'preact/hooks';
import { t } from '../../../host/translate';
import { type Labelled, TextField } from '../../../ui/controls/fields';
import { useElementId } from '../../../ui/hooks/use-element-id';
import { KeyChips, type KeyChipsProps } from '../form/fields/key-chips';
import { type Filed, folderPathsIn, tagsIn } from './filing';

const MAX_SUGGESTIONS = 200;

interface WithOthers {
  /** The entries or books whose folders and tags are suggested. */
  readonly others: readonly Filed[];
}

function Suggestions({ id, values }: { id: string; values: readonly string[] }) {
  return (
    <datalist id={id}>
      {values.slice(0, MAX_SUGGESTIONS).map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

export function FolderField({
  others,
  ...field
}: WithOthers & Labelled & { value: string; onChange(path: string): void }) {
  const id = useElementId();
  const paths = useMemo(() => folderPathsIn(others), [others]);
  return (
    <>
      <TextField {...field} list={id} placeholder={t`No folder`} />
      <Suggestions id={id} values={paths} />
    </>
  );
}

export function TagsField({ others, ...field }: WithOthers & KeyChipsProps) {
  const id = useElementId();
  const tags = useMemo(() => tagsIn(others).map(({ name }) => name), [others]);
  return (
    <>
      <KeyChips {...field} plain={{ placeholder: t`Type a tag`, list: id }} />
      <Suggestions id={id} values={difference(tags, field.value)} />
    </>
  );
}
