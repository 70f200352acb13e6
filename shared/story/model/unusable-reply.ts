/** A reply that cannot be used. The message completes "The answer …", for the model and the user alike. */
export class UnusableReply extends Error {
  override readonly name = 'UnusableReply';
}
