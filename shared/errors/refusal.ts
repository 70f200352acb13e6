const STATUS = {
  invalid: 400,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  unreadable: 422,
  unavailable: 503,
  'disk-full': 507,
} as const;

export type RefusalKind = keyof typeof STATUS;

/** The body of every refusal. */
export interface RefusalBody {
  readonly error: { readonly code: string; readonly message: string; readonly details?: unknown };
}

/** A request that cannot be met. Its message is for the user, and names the cause. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly kind: RefusalKind;
  /** For programs: the kind, unless something more exact was given. */
  readonly code: string;
  readonly details: unknown;

  constructor(kind: RefusalKind, message: string, more: { code?: string; details?: unknown } = {}) {
    super(message);
    this.kind = kind;
    this.code = more.code ?? kind;
    this.details = more.details;
  }

  static fromResponse(status: number, { error }: RefusalBody): Refusal {
    const kind = (Object.keys(STATUS) as RefusalKind[]).find((known) => STATUS[known] === status);
    return new Refusal(kind ?? 'unavailable', error.message, error);
  }

  get status(): number {
    return STATUS[this.kind];
  }

  toJSON(): RefusalBody {
    return { error: { code: this.code, message: this.message, details: this.details } };
  }
}
