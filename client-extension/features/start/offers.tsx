import { difference } from 'lodash-es';
import { useState } from 'preact/hooks';
import type { App } from '../../app';
import { openChatKey } from '../../host/chat/chat';
import { t } from '../../host/translate';
import type { Offer } from '../../slots';
import { Button } from '../../ui/controls/button';
import { Badge } from '../../ui/display/badge';
import { Icon } from '../../ui/display/icon';
import { ErrorNotice } from '../../ui/display/notice';
import { ProgressBar } from '../../ui/display/progress-bar';
import { useTask } from '../../ui/hooks/use-task';
import type { NamedOffer } from './use-offers';

const CARDS = 3;

const bestOf = (offers: readonly NamedOffer[]) => offers.filter(({ worth }) => worth > 0).slice(0, CARDS);

const resultOf = ({ result, choice }: Offer) => (choice?.isOn() && choice.onResult) || result;

interface OffersProps {
  readonly app: App;
  readonly offers: readonly NamedOffer[];
  readonly isMeasuring: boolean;
}

/** The offers that would help most, as cards. */
export function BestOffers({ app, offers, isMeasuring }: OffersProps) {
  const best = bestOf(offers);
  const measuring = t`Looking at your chat and books`;
  return (
    <div class="rf-stack rf-start-offers" aria-busy={isMeasuring}>
      {best.length > 0 && (
        <div class="rf-offer-cards">
          {best.map((offer) => (
            <OfferCard key={offer.title} app={app} offer={offer} />
          ))}
        </div>
      )}
      {isMeasuring && (
        <>
          <p class="rf-muted" aria-hidden="true">
            {measuring}
          </p>
          <ProgressBar label={measuring} />
        </>
      )}
      {!isMeasuring && best.length === 0 && openChatKey() && (
        <p>{t`There is nothing to switch on for now. Look again as your story and books grow.`}</p>
      )}
    </div>
  );
}

/** The other offers, each with the reason why it would not help, or with its button if it would or is on. */
export function OtherOffers({ app, offers }: Omit<OffersProps, 'isMeasuring'>) {
  const others = difference(offers, bestOf(offers));
  if (others.length === 0) return null;
  return (
    <section class="rf-stack">
      <h3>{t`Also checked`}</h3>
      <div class="rf-offer-rows">
        {others.map((offer) => (
          <OfferRow key={offer.title} app={app} offer={offer} />
        ))}
      </div>
    </section>
  );
}

function OfferCard({ app, offer }: { readonly app: App; readonly offer: NamedOffer }) {
  return (
    <article class="rf-card rf-offer" aria-label={offer.title}>
      <OfferTitle offer={offer} />
      <p class="rf-offer-result">{resultOf(offer)}</p>
      <OfferDetails offer={offer} />
      <OfferButtons app={app} choice={offer.choice} link={offer.link} isProminent />
    </article>
  );
}

function OfferRow({ app, offer }: { readonly app: App; readonly offer: NamedOffer }) {
  const { choice, worth } = offer;
  // A switch that is turned off here keeps its button, or it could not be turned on again.
  const [hasButton] = useState(() => worth > 0 || choice?.isOn());
  return (
    <article class="rf-offer" aria-label={offer.title}>
      <OfferTitle offer={offer} />
      <p class={worth > 0 ? undefined : 'rf-muted'}>{resultOf(offer)}</p>
      {worth > 0 && <OfferDetails offer={offer} />}
      <OfferButtons app={app} choice={hasButton ? choice : undefined} link={offer.link} />
    </article>
  );
}

function OfferTitle({ offer: { icon, title, choice } }: { readonly offer: NamedOffer }) {
  return (
    <div class="rf-row rf-offer-title">
      <Icon name={icon} />
      <h4 class="rf-grow">{title}</h4>
      <span role="status">{choice?.isOn() && <Badge tone="success">{choice.onState ?? t`On`}</Badge>}</span>
    </div>
  );
}

function OfferDetails({ offer: { examples = [], effect, method } }: { readonly offer: NamedOffer }) {
  return (
    <>
      {examples.map((example) => (
        <p key={example} class="rf-offer-example">
          {example}
        </p>
      ))}
      {effect && <p class="rf-muted">{effect}</p>}
      {method && <p class="rf-hint">{method}</p>}
    </>
  );
}

interface ButtonsProps extends Pick<Offer, 'choice' | 'link'> {
  readonly app: App;
  readonly isProminent?: boolean;
}

function OfferButtons({ app, choice, link, isProminent }: ButtonsProps) {
  const task = useTask();
  if (!choice && !link) return null;
  const isOn = choice?.isOn();
  const followLink = () => {
    app.windowLocation.value = link && { tab: link.tab, book: link.book };
  };
  return (
    <div class="rf-stack rf-offer-choice">
      <ErrorNotice error={task.error} />
      {link && <Button onClick={followLink}>{link.label}</Button>}
      {choice && (
        <Button
          variant={isProminent && !isOn ? 'primary' : 'plain'}
          busy={task.busy}
          onClick={() => task.run(async () => choice.set(!isOn))}
        >
          {isOn ? choice.turnOff : choice.turnOn}
        </Button>
      )}
    </div>
  );
}
