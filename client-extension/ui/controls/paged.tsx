import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../host/translate';
import { Button } from './button';

interface Paging<Item> {
  readonly items: readonly Item[];
  /** How many items to show at first. Each "Show more" doubles it. */
  readonly first?: number;
}

/** The first items of a list that may run to thousands, and a button for more. */
export function Paged<Item>(props: Paging<Item> & { children(shown: Item[]): ComponentChildren }) {
  const { items, first = 30, children } = props;
  const [count, setCount] = useState(first);
  const left = items.length - count;
  return (
    <>
      {children(items.slice(0, count))}
      {left > 0 && (
        <Button variant="quiet" icon="fa-chevron-down" onClick={() => setCount(count * 2)}>
          {t`Show more (${left.toLocaleString()} left)`}
        </Button>
      )}
    </>
  );
}

/** `Paged`, as rows with a line between them. `children` gives an `li`. */
export function PagedList<Item>({ children, ...paging }: Paging<Item> & { children(item: Item): ComponentChildren }) {
  return <Paged {...paging}>{(shown) => <ul class="rf-list">{shown.map(children)}</ul>}</Paged>;
}
