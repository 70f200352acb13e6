import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../host/translate';
import { Button } from '../../ui/button';

interface PagedListProps<Item> {
  readonly items: readonly Item[];
  /** How many to draw at first. Each press doubles it. */
  readonly first: number;
  /** Gives an `li`. */
  children(item: Item): ComponentChildren;
}

export function PagedList<Item>({ items, first, children }: PagedListProps<Item>) {
  const [shown, setShown] = useState(first);
  const left = items.length - shown;
  return (
    <>
      <ul class="rf-list">{items.slice(0, shown).map(children)}</ul>
      {left > 0 && (
        <Button variant="quiet" icon="fa-chevron-down" onClick={() => setShown(shown * 2)}>
          {t`Show more (${left.toLocaleString()} left)`}
        </Button>
      )}
    </>
  );
}
