import type { ComponentChildren } from 'preact';
import { t } from '../../host/translate';
import './steps.css';

/** A numbered list of `NumberedStep`s. */
export function NumberedSteps({ children }: { readonly children: ComponentChildren }) {
  return <ol class="rf-steps">{children}</ol>;
}

export function NumberedStep({
  title,
  done,
  children,
}: {
  title: string;
  done?: boolean;
  children?: ComponentChildren;
}) {
  return (
    <li class={done ? 'rf-step-done' : undefined}>
      <div class="rf-stack rf-grow">
        <h4>
          {title} {done && <span class="rf-visually-hidden">{t`(done)`}</span>}
        </h4>
        {children}
      </div>
    </li>
  );
}
