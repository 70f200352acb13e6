import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { errorMessage } from '../../../shared/errors/error-message';
import { t } from '../../host/translate';
import type { LazyComponent } from '../../slots';
import { ErrorBoundary } from '../display/error-boundary';
import { Notice } from '../display/notice';

/** Loaded components are cached, so that one shown often, such as a mark on each row, appears without a blank frame. */
const loadedComponents = new WeakMap<object, unknown>();

interface LazyViewProps<Props> {
  readonly view: LazyComponent<Props>;
  readonly props: Props;
}

/** Loads and renders one item of a slot. */
export function LazyView<Props extends object>({ view, props }: LazyViewProps<Props>) {
  const [outcome, setOutcome] = useState<{ view: object; error?: string }>();
  const View = loadedComponents.get(view) as ComponentType<Props> | undefined;

  useEffect(() => {
    if (View) return;
    view.load().then(
      (component) => {
        loadedComponents.set(view, component);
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
