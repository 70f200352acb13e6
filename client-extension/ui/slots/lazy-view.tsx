import type { ComponentChildren, ComponentType } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { errorMessage } from '../../../shared/errors/error-message';
import { t } from '../../host/translate';
import type { LazyComponent } from '../../slots';
import { ErrorNotice, Notice } from '../display/notice';

/** Keeps a fault in one panel from blanking the window round it. */
export function ErrorBoundary({ children }: { readonly children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary((thrown) => console.error(thrown));
  if (!error) return <>{children}</>;
  return <ErrorNotice error={t`This part of RoleForge failed: ${errorMessage(error)}`} onRetry={reset} />;
}

/** Remembered, so that a view which is shown often, such as a mark on each row, appears without a blank frame. */
const fetched = new WeakMap<object, unknown>();

interface LazyViewProps<Props> {
  readonly view: LazyComponent<Props>;
  readonly props: Props;
}

/** Shows a slot's item. */
export function LazyView<Props extends object>({ view, props }: LazyViewProps<Props>) {
  const [outcome, setOutcome] = useState<{ view: object; error?: string }>();
  const View = fetched.get(view) as ComponentType<Props> | undefined;

  useEffect(() => {
    if (View) return;
    view.load().then(
      (component) => {
        fetched.set(view, component);
        setOutcome({ view });
      },
      (error) => setOutcome({ view, error: errorMessage(error) }),
    );
  }, [view, View]);

  if (View) {
    return (
      <ErrorBoundary>
        <View {...props} />
      </ErrorBoundary>
    );
  }
  if (outcome?.view !== view || outcome.error === undefined) return null;
  return <Notice tone="danger">{t`This part of RoleForge did not load. Reload the page. (${outcome.error})`}</Notice>;
}
