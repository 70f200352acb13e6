import type { Trigger } from '../../../../shared/lore/entry';
import type { Message } from '../../../../shared/lore/message';
import type { NativeEntry } from '../../../../shared/lore/native-entry';
import type { PromptArranger } from '../../prompt/prompt-arranger';
import type { HostTimers } from '../host-timers';
import type { LoadedBooks, LoadedEntries } from '../native-books';
import type { HostRequest } from '../prompt-layout';

/** A generation that SillyTavern has begun. */
export interface HostGeneration {
  readonly trigger: Trigger;
  readonly dryRun: boolean;
  /**
   * The chat array that SillyTavern will scan, and changes both before and after the scan. `undefined` in a dry run.
   */
  readonly prepared: readonly Message[] | undefined;
}

/** What RoleForge's engine gets from SillyTavern when it takes over a scan. */
export interface TakeoverInput extends LoadedBooks {
  readonly timers: HostTimers | undefined;
  readonly budget: number;
}

/** One pass of a scan that the host runs itself. */
export interface HostPass {
  /** The entries activated so far. It is the same map in every pass of one scan. */
  readonly activated: ReadonlyMap<string, NativeEntry>;
  readonly all: readonly NativeEntry[];
  /** This pass's entries that got past their inclusion groups. */
  readonly passedGroups: readonly NativeEntry[];
  readonly passedRoll: readonly NativeEntry[];
  readonly budget: number;
  isSticky(entry: NativeEntry): boolean;
}

/** RoleForge's callbacks for one generation. */
export interface GenerationHandler {
  /** True if `takesOver` will be, whichever books are loaded. */
  readonly takesOverAnyBooks: boolean;
  /** If true, these books are taken from SillyTavern and `scan` decides. If false, `onHostPass` only observes. */
  takesOver(loaded: LoadedEntries): boolean;
  /** As `ScanCallbacks.addCampaign`, for this generation's scan. */
  addCampaign(loaded: LoadedEntries): Promise<boolean>;
  /** Returns the entries to activate, and must not reject. `forced` are those that other extensions force-activated. */
  scan(input: TakeoverInput, forced: readonly NativeEntry[]): Promise<readonly NativeEntry[]>;
  onHostPass(pass: HostPass, forced: readonly NativeEntry[]): Promise<void>;
  /** What changes the prompt while it is built, if anything does. It must not reject. */
  arranger(): Promise<PromptArranger | undefined> | undefined;
  /** The last chance to change a real generation's request. It must not reject. */
  revisePrompt(request: HostRequest): Promise<void>;
  /** Called once the prompt has been built, with the entries that were activated for it. */
  onPromptBuilt(activated: readonly NativeEntry[], request: HostRequest): void;
}

export interface ScanCallbacks {
  /** Called as each generation begins. It must not reject. */
  prepare(generation: HostGeneration): Promise<GenerationHandler | undefined>;
  /** Puts the campaign's entries among SillyTavern's, for other extensions to edit. Returns whether it has books. */
  addCampaign(loaded: LoadedEntries): Promise<boolean>;
  /** As `addCampaign`, for a scan that another extension started and that SillyTavern runs itself. */
  addCampaignToOutsideScan(loaded: LoadedEntries): Promise<boolean>;
  /** The last edit of the entries before any scan that SillyTavern runs itself, whoever started it. */
  beforeHostScan(loaded: LoadedEntries): void;
}
