import { context } from '../context';

type Callback = (named: Readonly<Record<string, unknown>>, unnamed: unknown) => unknown;

interface Commands {
  readonly SlashCommandParser: { readonly commands: Record<string, { callback: Callback } | undefined> };
}

/** One use of `/wi-get-timed-effect` or `/wi-set-timed-effect`. An argument that is not valid is `undefined`. */
export interface TimedEffectCall {
  readonly command: 'get' | 'set';
  readonly file: string;
  readonly uid: number;
  readonly kind: 'sticky' | 'cooldown' | undefined;
  readonly format: string;
  readonly state: 'on' | 'off' | 'toggle' | undefined;
  /** Runs SillyTavern's own command. */
  askHost(): unknown;
}

const STATES = { on: ['on', 'true', '1'], off: ['off', 'false', '0'], toggle: ['toggle', 't', ''] };

const word = (value: unknown): string =>
  String(value ?? '')
    .trim()
    .toLowerCase();

/** Has `answer` run in place of SillyTavern's two commands for timed effects, which know only its own books. */
export function interceptTimedEffectCommands(answer: (call: TimedEffectCall) => unknown, signal: AbortSignal): void {
  for (const command of ['get', 'set'] as const) {
    const registered = context<Commands>().SlashCommandParser.commands[`wi-${command}-timed-effect`];
    if (!registered) continue;
    const { callback } = registered;
    registered.callback = (named, unnamed) =>
      answer({
        command,
        file: String(named.file ?? ''),
        uid: Number(word(command === 'get' ? unnamed : named.uid) || Number.NaN),
        kind: (['sticky', 'cooldown'] as const).find((kind) => kind === word(named.effect)),
        format: word(named.format),
        state: (['on', 'off', 'toggle'] as const).find((state) => STATES[state].includes(word(unnamed))),
        askHost: () => callback(named, unnamed),
      });
    signal.addEventListener('abort', () => Object.assign(registered, { callback }));
  }
}
