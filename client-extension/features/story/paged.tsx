import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../host/translate';
import { Button } from '../../ui/button';

const PAGE = 30;

/** The first items of a list that may run to thousands, and a button for more. */
export function Paged<Item>({
  items,
  children,
}: {
  items: readonly Item[];
  children(shown: Item[]): ComponentChildren;
}) {
  const [count, setCount] = useState(PAGE);
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <Button onClick={() => setCount(count + PAGE)}>{t`Show more (${items.length - count} left)`}</Button>
      )}
    </>
  );
}
