// What SillyTavern and an account's worker say to each other.
import type { MessagePort } from 'node:worker_threads';
import type { EventName } from '../../shared/contract/events';
import type { CoreRequest, CoreResponse, RequestBody } from '../../shared/core/routing/messages';

export interface WorkerData {
  readonly folder: string;
  /** Carries the ids of the cancelled jobs. It is a port of its own, so that a busy worker can read it at once. */
  readonly cancellations: MessagePort;
}

/** A stream has the id of its request: the upload in one direction, the download in the other. */
export type StreamLinkMessage = { readonly id: number } & (
  | { readonly type: 'pull' | 'stop' | 'end' | 'broken' }
  | { readonly type: 'chunk'; readonly chunk: Uint8Array }
);

export type ToWorker =
  | StreamLinkMessage
  | {
      readonly type: 'request';
      readonly id: number;
      readonly request: Omit<CoreRequest, 'body'>;
      /** Without its `content`, which follows as a stream. */
      readonly body: Partial<RequestBody> | undefined;
    }
  | { readonly type: 'disconnected'; readonly id: number }
  | { readonly type: 'listeners'; readonly count: number }
  | { readonly type: 'cancelled'; readonly jobIds: readonly string[] }
  | { readonly type: 'close' };

export type ToHost =
  | StreamLinkMessage
  /** Sent before the worker turns to a request, so that the host knows which one it died of. */
  | { readonly type: 'working'; readonly id: number }
  | {
      readonly type: 'response';
      readonly id: number;
      readonly response: Omit<CoreResponse, 'body'>;
      /** Missing if it came in parts, or follows as a stream. */
      readonly body: string | Uint8Array | undefined;
    }
  | { readonly type: 'part'; readonly id: number; readonly at: number; readonly of: number; readonly bytes: Uint8Array }
  | { readonly type: 'failed'; readonly code: string | undefined; readonly stack: string }
  | { readonly type: 'event'; readonly name: EventName; readonly payload: unknown };
