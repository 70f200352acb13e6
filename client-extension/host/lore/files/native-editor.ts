import { worldInfoModules } from '../world-info-modules';

export function openNativeEditor(name: string): void {
  worldInfoModules().worldInfo.openWorldInfoEditor(name);
}
