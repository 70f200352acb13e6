import { routes } from '../../../../shared/contract/routes';
import { ErrorNotice } from '../../../ui/display/notice';
import { useLoaded } from '../../../ui/hooks/use-loaded';
import type { FragmentProps } from '../fragment-store';

/** An SVG original. Its address is a data URL, since a blob's, opened in a tab, would run its scripts as SillyTavern. */
export function SvgPicture({ store, fragment: { id, title } }: FragmentProps) {
  const { value: url, error } = useLoaded(
    async (signal) => {
      const file = await store.app.backend.file(
        routes.downloadOriginal,
        { ...store.scopeRequest, params: { id } },
        { signal },
      );
      return `data:image/svg+xml,${encodeURIComponent(await file.text())}`;
    },
    [id],
  );
  return url ? <img class="rf-reader-svg" src={url} alt={title} /> : <ErrorNotice error={error} />;
}
