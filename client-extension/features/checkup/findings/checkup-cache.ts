import { memoize } from 'lodash-es';
import { useEffect } from 'preact/hooks';
import type { BookSummary } from '../../../../shared/lore/book';
import type { App } from '../../../app';
import { nativeNameOf } from '../../../library/book-id';
import { checkedLibraryBook } from './checked-library-book';
import { checkedNativeBook } from './checked-native-book';
import { Checkup } from './checkup';

/** Holds one `Checkup` for each book, shared by all views. */
export class CheckupCache {
  readonly app: App;
  /** The check-up that the tab showed last. */
  chosen: Checkup | undefined;
  readonly ofNative = memoize((name: string) => new Checkup(() => checkedNativeBook(this.app, name)));
  readonly #ofStored = memoize((uuid: string) => new Checkup(() => checkedLibraryBook(this.app, uuid)));

  constructor(app: App) {
    this.app = app;
  }

  of({ uuid, link }: Pick<BookSummary, 'uuid' | 'link'>): Checkup {
    const name = link ?? nativeNameOf(uuid);
    return name === undefined ? this.#ofStored(uuid) : this.ofNative(name);
  }
}

/** Subscribes a component to a check-up's report, which is `undefined` until the first run has finished. */
export function useReport(checkup: Checkup) {
  useEffect(() => checkup.show(), [checkup]);
  return checkup.report.value;
}
