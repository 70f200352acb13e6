import { tooManyBytes } from '../errors/limit-refusals';
import { LIMITS } from '../errors/limits';
import { msg } from '../errors/message';

/** An export checks this too, so that it makes no pack that an import would refuse. */
export function refuseIfUnpacksTooLarge(bytes: number): void {
  if (bytes > LIMITS.unzippedBytes) throw tooManyBytes(msg`Once unpacked, the pack`, LIMITS.unzippedBytes);
}
