const resetConnection = () => Promise.reject(new TypeError('The connection was reset.'));

/** Lets the next writes of an `openPage` reach the plugin, and drops their answers. Returns a way to stop. */
export function loseAnswers(network, count = Number.POSITIVE_INFINITY, instead = resetConnection) {
  let left = count;
  network.intercept = (address, init) => {
    if (init.method === 'GET' || left-- <= 0) return undefined;
    return fetch(network.origin + address, init).then(instead);
  };
  return () => {
    left = 0;
  };
}
