import { t } from '../../../host/translate';
import { Icon } from '../../../ui/display/icon';
import type { Desk } from '../book-editor-state';
import { type Column, nextSort } from './sorting';

export const COLUMN_NAMES: Readonly<Record<Column, string>> = {
  own: t`My order`,
  enabled: t`Enabled`,
  strategy: t`Strategy`,
  title: t`Title`,
  keys: t`Keys`,
  position: t`Position`,
  group: t`Group`,
  order: t`Order`,
  tokens: t`Tokens`,
  edited: t`Edited`,
  uid: t`Number`,
};

const COLUMNS: readonly Column[] = [
  'strategy',
  'title',
  'keys',
  'position',
  'group',
  'order',
  'tokens',
  'edited',
  'enabled',
];
/** For columns too narrow for their names. */
const ICONS: Partial<Record<Column, string>> = {
  own: 'fa-list-ol',
  strategy: 'fa-circle-half-stroke',
  enabled: 'fa-power-off',
};

function Heading({ desk, column }: { desk: Desk; column: Column }) {
  const sort = desk.sort.value;
  const direction = sort.descending ? 'descending' : 'ascending';
  const active = sort.by === column;
  const icon = ICONS[column];
  const turn = () => {
    desk.sort.value = nextSort(sort, column);
  };
  return (
    <th scope="col" class={`rf-col-${column}`} aria-sort={active ? direction : undefined}>
      <button
        type="button"
        title={t`Sort by: ${COLUMN_NAMES[column]}`}
        aria-label={COLUMN_NAMES[column]}
        onClick={turn}
      >
        {icon ? <Icon name={icon} /> : COLUMN_NAMES[column]}
        {active && !icon && <Icon name={sort.descending ? 'fa-arrow-down' : 'fa-arrow-up'} />}
      </button>
    </th>
  );
}

export function TableHead({ desk, uids, readOnly }: { desk: Desk; uids: readonly number[]; readOnly: boolean }) {
  const selection = desk.selection.value;
  const some = selection.size > 0 && uids.some((uid) => selection.has(uid));
  const all = some && uids.every((uid) => selection.has(uid));
  return (
    <thead>
      <tr aria-rowindex={1}>
        {!readOnly && (
          <th scope="col" class="rf-col-select">
            <label>
              <input
                type="checkbox"
                class="rf-tick"
                aria-label={t`Select every entry shown`}
                checked={all}
                indeterminate={some && !all}
                onChange={() => desk.select(uids, !all)}
              />
            </label>
          </th>
        )}
        {COLUMNS.map((column) => (
          <Heading key={column} desk={desk} column={column} />
        ))}
        {!readOnly && <Heading desk={desk} column="own" />}
      </tr>
    </thead>
  );
}
