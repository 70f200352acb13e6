import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { errorMessage } from '../../../shared/errors/error-message';
import { t } from '../../host/translate';
import { ErrorNotice } from './notice';

/** Shows a rendering error in place of its children, so that one panel cannot blank the whole window. */
export function ErrorBoundary({ children }: { readonly children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary((thrown) => console.error(thrown));
  if (!error) return <>{children}</>;
  return <ErrorNotice error={t`This part of RoleForge failed: ${errorMessage(error)}`} onRetry={reset} />;
}
