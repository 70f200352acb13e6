import type { LazyComponent, Slot } from '../../slots';
import { LazyView } from './lazy-view';

/** Every item of a slot, side by side. */
export function SlotViews<Props extends object>({ slot, props }: { slot: Slot<LazyComponent<Props>>; props: Props }) {
  return (
    <>
      {slot.items.value.map((view, index) => (
        <LazyView key={index} view={view} props={props} />
      ))}
    </>
  );
}
