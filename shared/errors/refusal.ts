import { TranslatableError } from './error-message';
import { inEnglish, type Translatable, verbatim } from './message';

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

/** What went wrong, as a route answers it. */
export interface Problem<Code extends string = string> {
  readonly code: Code;
  /** In English. */
  readonly message: string;
  /** The same for the page to translate. An older plugin does not send it. */
  readonly translatable?: Translatable;
}

export const wordingOf = ({ message, translatable }: Problem): Translatable => translatable ?? verbatim(message);

/** The body of every refusal. */
export interface RefusalBody {
  readonly error: Problem & { readonly details?: unknown };
}

/** A request that cannot be met. Its message is for the user, and names the cause. */
export class Refusal extends TranslatableError {
  override readonly name = 'Refusal';
  readonly kind: RefusalKind;
  /** For programs: the kind, unless something more exact was given. */
  readonly code: string;
  readonly details: unknown;

  constructor(kind: RefusalKind, message: Translatable, more: { code?: string; details?: unknown } = {}) {
    super(message);
    this.kind = kind;
    this.code = more.code ?? kind;
    this.details = more.details;
  }

  static fromResponse(status: number, { error }: RefusalBody): Refusal {
    const kind = (Object.keys(STATUS) as RefusalKind[]).find((known) => STATUS[known] === status);
    return new Refusal(kind ?? 'unavailable', wordingOf(error), error);
  }

  get status(): number {
    return STATUS[this.kind];
  }

  toProblem(): Problem<this['code']> {
    return { code: this.code, message: inEnglish(this.translatable), translatable: this.translatable };
  }

  toJSON(): RefusalBody {
    return { error: { ...this.toProblem(), details: this.details } };
  }
}
