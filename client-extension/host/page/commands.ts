import type { Signal } from '@preact/signals';
import { errorMessage } from '../../../shared/errors/error-message';
import { context } from '../context';
import { t } from '../translate';
import { switchArgument } from './command-arguments';
import { notify } from './toasts';

export interface CommandArgument {
  readonly description: string;
  readonly required?: boolean;
  /** Values to offer as the user types. */
  readonly suggest?: () => readonly string[];
}

export interface Command {
  /** The command's name, without the slash. */
  readonly name: string;
  /** The help, as plain text. It is escaped for display. */
  readonly help: string;
  readonly example?: string;
  /** Describes what the command passes down the pipe. */
  readonly returns?: string;
  /** The text after the named arguments. */
  readonly argument?: CommandArgument;
  readonly named?: Readonly<Record<string, CommandArgument>>;
  /**
   * Runs the command. If it throws, the error is shown in a toast and the pipe gets an empty string. `stopped` aborts
   * when the script is stopped, as by the message box's Stop button.
   */
  run(
    text: string,
    named: Readonly<Record<string, string | undefined>>,
    stopped: AbortSignal,
  ): Promise<string> | string;
}

interface Factory {
  fromProps(props: object): unknown;
}

interface Commands {
  readonly SlashCommandParser: { addCommandObject(command: unknown): void; commands: Record<string, unknown> };
  readonly SlashCommand: Factory;
  readonly SlashCommandArgument: Factory;
  readonly SlashCommandNamedArgument: Factory;
  readonly SlashCommandEnumValue: new (value: string) => unknown;
}

/** Adds a command that turns a switch on or off, and returns its state. */
export function addSwitchCommand(
  command: Pick<Command, 'name' | 'help'>,
  isOn: Signal<boolean>,
  signal: AbortSignal,
): void {
  addCommand(
    {
      ...command,
      example: `/${command.name} on`,
      returns: t`on or off`,
      argument: { description: t`on or off; leave it out to ask`, suggest: () => ['on', 'off'] },
      run(state) {
        isOn.value = switchArgument(state) ?? isOn.value;
        return isOn.value ? 'on' : 'off';
      },
    },
    signal,
  );
}

export function addCommand(command: Command, signal: AbortSignal): void {
  const host = context<Commands>();
  const describe = ({ description, required, suggest }: CommandArgument) => ({
    description,
    isRequired: required ?? false,
    enumProvider: suggest && (() => suggest().map((value) => new host.SlashCommandEnumValue(value))),
  });
  host.SlashCommandParser.addCommandObject(
    host.SlashCommand.fromProps({
      name: command.name,
      helpString: helpMarkup(command),
      returns: command.returns,
      unnamedArgumentList: command.argument ? [host.SlashCommandArgument.fromProps(describe(command.argument))] : [],
      namedArgumentList: Object.entries(command.named ?? {}).map(([name, argument]) =>
        host.SlashCommandNamedArgument.fromProps({ name, ...describe(argument) }),
      ),
      callback: (named: Record<string, unknown>, text: unknown) => runCommand(command, named, text),
    }),
  );
  signal.addEventListener('abort', () => delete host.SlashCommandParser.commands[command.name], { once: true });
}

async function runCommand(command: Command, named: Record<string, unknown>, text: unknown): Promise<string> {
  const given = Object.keys(command.named ?? {}).filter((name) => named[name] !== undefined);
  // SillyTavern's controller is a class of its own, which emits `abort` itself and has no real signal.
  const script = named._abortController as EventTarget | undefined;
  const controller = new AbortController();
  const stop = () => controller.abort();
  script?.addEventListener('abort', stop);
  try {
    return await command.run(
      String(text ?? '').trim(),
      Object.fromEntries(given.map((name) => [name, String(named[name])])),
      controller.signal,
    );
  } catch (error) {
    if (!controller.signal.aborted) notify('error', `/${command.name}: ${errorMessage(error)}`);
    return '';
  } finally {
    script?.removeEventListener('abort', stop);
  }
}

function helpMarkup({ help, example }: Command): string {
  const markup = (tag: string, textContent: string) =>
    Object.assign(document.createElement(tag), { textContent }).outerHTML;
  return markup('div', help) + (example ? `<pre>${markup('code', example)}</pre>` : '');
}
