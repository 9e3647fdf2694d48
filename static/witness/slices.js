// Long work in pieces, between which the page answers the player.

/** A message, since a timer in a hidden tab can take a minute. */
export function pause() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

/** A long text in pieces. Each but the first begins with a line that starts with `opening`. */
export async function* piecesOf(text, opening, size = 200_000) {
  for (let from = 0, to; from < text.length; from = to) {
    if (from) await pause();
    to = text.indexOf(`\n${opening}`, from + size) + 1 || text.length;
    yield text.slice(from, to);
  }
}

export async function* slicesOf(items, size = 200) {
  for (let at = 0; at < items.length; at += size) {
    if (at) await pause();
    yield items.slice(at, at + size);
  }
}
