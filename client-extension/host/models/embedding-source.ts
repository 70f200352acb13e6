import { zipObject } from 'lodash-es';
import { context, hostModule } from '../context';
import { postToHost } from '../requests';
import { t } from '../translate';

/** The settings of SillyTavern's Vector Storage extension. Each source keeps its model under `<source>_model`. */
export interface VectorSettings {
  readonly source?: string;
  readonly enabled_chats?: boolean;
  readonly enabled_files?: boolean;
  readonly enabled_world_info?: boolean;
  readonly enabled_for_all?: boolean;
  readonly query?: number;
  readonly max_entries?: number;
  readonly score_threshold?: number;
  readonly use_alt_endpoint?: boolean;
  readonly alt_endpoint_url?: string;
  readonly ollama_keep?: boolean;
  readonly [model: `${string}_model`]: string | undefined;
}

interface Host {
  readonly extensionSettings: {
    readonly vectors?: VectorSettings;
    readonly disabledExtensions?: readonly string[];
    readonly apiUrl?: string;
    readonly apiKey?: string;
  };
  readonly textCompletionSettings: { readonly server_urls?: Readonly<Record<string, string>> };
  readonly chatCompletionSettings: Readonly<Record<string, unknown>>;
}

const SELF_HOSTED = ['ollama', 'llamacpp', 'vllm', 'koboldcpp'];
const NEEDS_MODEL = ['ollama', 'vllm', 'webllm'];
/** Chat Completion settings that a source's requests repeat under the same names. */
const CHAT_COMPLETION_FIELDS: Readonly<Record<string, readonly string[]>> = {
  vertexai: ['vertexai_auth_mode', 'vertexai_region', 'vertexai_express_project_id'],
  siliconflow: ['siliconflow_endpoint'],
  workers_ai: ['workers_ai_account_id'],
};
const GOOGLE_APIS: Readonly<Record<string, string>> = { palm: 'makersuite', vertexai: 'vertexai' };

function serverUrl({ source = '', use_alt_endpoint, alt_endpoint_url }: VectorSettings): string | undefined {
  if (!SELF_HOSTED.includes(source)) return undefined;
  return use_alt_endpoint ? alt_endpoint_url : context<Host>().textCompletionSettings.server_urls?.[source];
}

function modelOf(settings: VectorSettings): string | undefined {
  const source = settings.source ?? '';
  return settings[`${source in GOOGLE_APIS ? 'google' : source}_model`];
}

/**
 * The user's Vector Storage settings, or `null` unless a source is set up and switched on for something. Being selected
 * is not enough, because the default source downloads a model on first use.
 */
export function vectorSettings(): VectorSettings | null {
  const { vectors, disabledExtensions } = context<Host>().extensionSettings;
  if (!vectors?.source || disabledExtensions?.includes('vectors')) return null;
  if (!(vectors.enabled_chats || vectors.enabled_files || vectors.enabled_world_info)) return null;
  if (SELF_HOSTED.includes(vectors.source) && !serverUrl(vectors)) return null;
  return NEEDS_MODEL.includes(vectors.source) && !modelOf(vectors) ? null : vectors;
}

/** Identifies the source and its model. SillyTavern keeps a separate collection for each such pair. */
export function sourceName(): string {
  const settings = vectorSettings();
  return settings ? `${settings.source}:${modelOf(settings)}` : '';
}

export async function postForEmbedding(path: string, body: object, signal?: AbortSignal): Promise<Response> {
  const response = await postToHost(path, body, signal);
  if (response.ok) return response;
  throw new Error(
    t`The embedding source failed (status ${response.status}). Check SillyTavern's Vector Storage settings.`,
  );
}

interface WebLlm {
  readonly WebLlmVectorProvider: new () => {
    embedTexts(texts: readonly string[], model?: string): Promise<number[][]>;
  };
}

let webLlm: InstanceType<WebLlm['WebLlmVectorProvider']> | undefined;

/** KoboldCpp answers with an empty vector for a text that it cannot embed. Stored, that text would never be found. */
function byText(texts: readonly string[], vectors: readonly number[][]) {
  if (texts.every((_, index) => vectors[index]?.length)) return zipObject(texts, vectors);
  throw new Error(t`The embedding source gave an empty embedding. Its model may not be loaded, or a text is too long.`);
}

/** For KoboldCpp and WebLLM, SillyTavern's server does not embed: the page sends the vectors with the request. */
async function vectorsFromPage(settings: VectorSettings, texts: readonly string[], signal?: AbortSignal) {
  if (settings.source === 'koboldcpp') {
    const response = await postForEmbedding(
      '/api/backends/kobold/embed',
      { items: texts, server: serverUrl(settings) },
      signal,
    );
    const { model, embeddings }: { model: string; embeddings: number[][] } = await response.json();
    return { model, embeddings: byText(texts, embeddings) };
  }
  if (settings.source !== 'webllm' || texts.length === 0) return {};
  webLlm ??= new (await hostModule<WebLlm>('/scripts/extensions/vectors/webllm.js')).WebLlmVectorProvider();
  return { embeddings: byText(texts, await webLlm.embedTexts(texts, modelOf(settings))) };
}

/** The body fields that name the user's source in a request to `/api/vector/*` that embeds `texts`. */
export async function sourceFields(settings: VectorSettings, texts: readonly string[], signal?: AbortSignal) {
  const { extensionSettings, chatCompletionSettings } = context<Host>();
  const source = settings.source ?? '';
  return {
    source,
    model: modelOf(settings),
    apiUrl: serverUrl(settings),
    api: GOOGLE_APIS[source],
    ...(source === 'ollama' && { keep: Boolean(settings.ollama_keep) }),
    ...(source === 'extras' && { extrasUrl: extensionSettings.apiUrl, extrasKey: extensionSettings.apiKey }),
    ...Object.fromEntries((CHAT_COMPLETION_FIELDS[source] ?? []).map((name) => [name, chatCompletionSettings[name]])),
    ...(await vectorsFromPage(settings, texts, signal)),
  };
}
