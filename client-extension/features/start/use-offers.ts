import { sortBy } from 'lodash-es';
import { useState } from 'preact/hooks';
import { timeSlices } from '../../../shared/engine/time-slices';
import { errorMessage } from '../../../shared/errors/error-message';
import type { App } from '../../app';
import { t } from '../../host/translate';
import { nativeBooksOfChat } from '../../library/campaign-from-chat';
import type { Offer, OfferSource } from '../../slots';
import { useAbortableEffect } from '../../ui/hooks/use-abortable-effect';

/** What has been measured by then is shown, so that one very large book does not keep back the other offers. */
const SHOW_EVERY_MS = 4000;

export type NamedOffer = Offer & Pick<OfferSource, 'title' | 'icon'>;

async function measure({ title, icon, measure }: OfferSource, signal: AbortSignal): Promise<NamedOffer> {
  try {
    return { title, icon, ...(await measure(signal)) };
  } catch (error) {
    return { title, icon, worth: 0, result: t`This could not be measured. ${errorMessage(error)}` };
  }
}

async function indexBooks({ generation }: App, signal: AbortSignal): Promise<void> {
  const pause = timeSlices(signal);
  for (const { book } of await nativeBooksOfChat()) await generation.prepareNativeBook(book, pause);
}

const mostHelpfulFirst = (offers: readonly NamedOffer[]) =>
  sortBy(offers, [({ worth }) => worth === 0, ({ choice }) => choice?.isOn() ?? false, ({ worth }) => -worth]);

/** Measures each offer, and again when `inputs` change. One that is shown keeps its place, so that no button moves from under a finger. */
export function useOffers(
  app: App,
  inputs: readonly unknown[],
): { offers: readonly NamedOffer[]; isMeasuring: boolean } {
  const [state, setState] = useState({ offers: [] as readonly NamedOffer[], isMeasuring: true });
  useAbortableEffect((closed) => {
    setState({ offers: [], isMeasuring: true });
    const unshown: NamedOffer[] = [];
    const show = (isMeasuring: boolean) => {
      const added = mostHelpfulFirst(unshown.splice(0));
      setState(({ offers }) => ({ offers: [...offers, ...added], isMeasuring }));
    };
    const timer = setInterval(() => show(true), SHOW_EVERY_MS);
    closed.addEventListener('abort', () => clearInterval(timer));
    async function measureAll(): Promise<void> {
      // Each offer meets the same failure again, and reports it.
      await indexBooks(app, closed).catch(() => {});
      // One at a time, since one of them reads the clock.
      for (const source of sortBy(app.slots.offers.items.peek(), 'order')) {
        if (!closed.aborted) unshown.push(await measure(source, closed));
      }
      clearInterval(timer);
      if (!closed.aborted) show(false);
    }
    void measureAll();
  }, inputs);
  return state;
}
