import { withoutThinking } from '../../../shared/text/thinking';
import { context, hostModule } from '../context';
import { t } from '../translate';
import { currentConnection } from './connections';
import { type MediaReader, postForField } from './media-reader';

interface Host {
  readonly mainApi: string;
  readonly onlineStatus: string;
  readonly extensionSettings: {
    readonly caption?: { source?: string; multimodal_api?: string; multimodal_model?: string };
  };
  getChatCompletionModel(): string;
}

const REQUEST = [
  'Describe this image thoroughly, in plain prose of several paragraphs.',
  'Begin with the overall impression and go on to ever finer details. Copy out any writing in it.',
  'Give the description alone.',
].join(' ');
const REPLY_TOKENS = 1200;
const LONGEST_SIDE = 1568;

/** Every provider takes a JPEG of this size. Redrawing also leaves the camera's metadata behind. */
async function asJpegAddress(file: Blob): Promise<string> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    throw new Error(t`the image is damaged, or in a format that this browser cannot open`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  // Transparent parts would turn black, and hide black ink.
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL('image/jpeg', 0.9);
}

function describer(name: string, describe: (image: string, signal: AbortSignal) => Promise<string>): MediaReader {
  return {
    name,
    async read(file, { signal }) {
      const image = await asJpegAddress(file);
      signal.throwIfAborted();
      return withoutThinking(await describe(image, signal));
    },
  };
}

function captioningExtension(): MediaReader | undefined {
  const { source, multimodal_api: api = '' } = context<Host>().extensionSettings.caption ?? {};
  const through = (path: string) => (image: string, signal: AbortSignal) =>
    postForField(path, { image: image.split(',')[1] }, 'caption', signal);
  if (source === 'local') return describer(t`Image Captioning (local)`, through('/api/extra/caption'));
  if (source === 'horde') return describer(t`Image Captioning (AI Horde)`, through('/api/horde/caption-image'));
  if (source !== 'multimodal') return undefined;
  return describer(t`Image Captioning (${api})`, async (image) => {
    type Shared = { getMultimodalCaption(image: string, prompt: string): Promise<string> };
    return (await hostModule<Shared>('/scripts/extensions/shared.js')).getMultimodalCaption(image, REQUEST);
  });
}

function chatConnection(): MediaReader | undefined {
  const { mainApi, onlineStatus, getChatCompletionModel } = context<Host>();
  if (mainApi !== 'openai' || onlineStatus === 'no_connection') return undefined;
  return describer(t`your chat connection (${getChatCompletionModel()})`, (url, signal) => {
    const parts = [
      { type: 'text', text: REQUEST },
      { type: 'image_url', image_url: { url } },
    ];
    // Chat Completion takes parts where the other lines take only text.
    return currentConnection.send([{ role: 'user', content: parts as unknown as string }], REPLY_TOKENS, signal);
  });
}

/** The ways in which an image can be described just now, the user's own choice for images first. */
export function imageReaders(): MediaReader[] {
  return [captioningExtension(), chatConnection()].filter((reader) => reader !== undefined);
}
