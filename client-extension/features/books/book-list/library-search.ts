import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../../../app';
import { queries } from '../../../backend/queries/definitions';
import type { FetchContext } from '../../../backend/queries/query';
import { useQuery } from '../../../ui/hooks/use-query';

const NO_HITS = { results: [], more: false };

/** The answer names its query, since it stays on screen until the next one arrives. */
function searchFor(query: string, hasBooks: boolean) {
  const search = queries.entrySearch(query);
  return {
    key: hasBooks ? search.key : ['no-search', query],
    // Asking a core in the page would load SQLite, to search nothing.
    fetch: async (context: FetchContext) => ({
      query,
      ...(hasBooks ? await search.fetch(context, undefined) : NO_HITS),
    }),
  };
}

/** Searches the library's books at once, but one query at a time, so that typing cannot pile up work for the core. */
export function useLibrarySearch({ backend, library }: App, query: string) {
  const [asked, setAsked] = useState(query);
  const result = useQuery(backend, searchFor(asked, library.books.value.length > 0));
  const isAnswered = result.error !== undefined || result.value?.query === asked;
  useLayoutEffect(() => {
    if (isAnswered) setAsked(query);
  }, [isAnswered, query]);
  return result;
}
