import { effect } from '@preact/signals';
import { hashKey } from '@tanstack/query-core';
import { useEffect, useState } from 'preact/hooks';
import { errorMessage } from '../../../shared/errors/error-message';
import type { Backend } from '../../backend/backend';
import type { QueryDefinition } from '../../backend/queries/query';

export interface QueryResult<Data> {
  /** When the query's key changes, the old value stays until the new one arrives, so that the view does not flash. */
  readonly value?: Data;
  readonly error?: string;
}

/** An answer of the core, kept current for as long as the component is mounted. */
export function useQuery<Data>({ queries }: Backend, definition: QueryDefinition<Data>): QueryResult<Data> {
  const [result, setResult] = useState<QueryResult<Data>>({});

  useEffect(() => {
    const mounted = new AbortController();
    const query = queries.watch(definition, mounted.signal);
    let hasAnswered = false;
    const stop = effect(() => {
      const data = query.data.value;
      const error = query.error.value && errorMessage(query.error.value);
      hasAnswered ||= data !== undefined;
      // Data that goes missing after an answer was dropped, and must leave the screen too.
      setResult(({ value }) => ({ value: hasAnswered ? data : value, error }));
    });
    return () => {
      stop();
      mounted.abort();
    };
  }, [queries, hashKey(definition.key)]);

  return result;
}
