/** The part of SillyTavern's context that the rig uses inside the page. */
interface TavernContext {
  readonly chat: { name: string; mes: string; is_user: boolean; extra?: Record<string, unknown> }[];
  readonly characters: readonly { name: string; avatar: string }[];
  readonly characterId: string | undefined;
  readonly groupId: string | null;
  readonly onlineStatus: string;
  readonly mainApi: string;
  readonly extensionSettings: Record<string, unknown>;
  readonly chatCompletionSettings: { stream_openai: boolean };
  readonly textCompletionSettings: { streaming: boolean };
  readonly eventSource: { readonly autoFireLastArgs: ReadonlyMap<string, unknown> };
  readonly eventTypes: { APP_READY: string };
  readonly swipe: { right(): Promise<void>; left(): Promise<void> };
  generate(type: string): Promise<unknown>;
  getCharacters(): Promise<void>;
  selectCharacterById(index: number): Promise<void>;
  saveWorldInfo(name: string, world: object, immediately: boolean): Promise<void>;
  updateWorldInfoList(): Promise<void>;
  saveChat(): Promise<void>;
  executeSlashCommandsWithOptions(script: string): Promise<{ pipe: string } | undefined>;
}

/** Kept by `page-scripts.ts`. */
declare const testRig: { ready: boolean; toasts: { level: string; text: string }[]; deadlineFactor: number };

declare const SillyTavern: { getContext(): TavernContext };

declare const RoleForge: { request(method: string, path: string, body?: unknown): Promise<Response> };
