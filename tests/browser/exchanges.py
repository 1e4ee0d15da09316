"""Watching and holding a page's requests, in the same way whether a server or a worker answers."""

import json
from contextlib import contextmanager
from types import SimpleNamespace

_LISTEN = """async ([ending, isHeld]) => {
  const shell = document.querySelector('link[href$="shell.css"]').href;
  const { host } = await import(new URL("host.js", shell));
  const plain = host.exchange;
  const [gate, heard] = [Promise.withResolvers(), Promise.withResolvers()];
  let times = 0;
  host.exchange = async (path, body, signal) => {
    if (!path.endsWith(ending)) return plain(path, body, signal);
    times++;
    if (isHeld) await gate.promise;
    const answer = await plain(path, body, signal);
    heard.resolve([body ?? "null", answer?.text ?? "null"]);
    return answer;
  };
  window.stopListening = async () => {
    gate.resolve();
    const texts = await heard.promise;
    host.exchange = plain;
    return [...texts, times];
  };
}"""


@contextmanager
def exchange(page, ending, *, is_held=False):
    """Wait for the request that the block causes. Its `answer` is None if the page hung up."""
    heard = SimpleNamespace()
    page.evaluate(_LISTEN, [ending, is_held])
    yield heard
    body, answer, heard.times = page.evaluate("stopListening()")
    heard.body, heard.answer = json.loads(body), json.loads(answer)


def held(page, ending):
    """The request does not leave the page until the block ends."""
    return exchange(page, ending, is_held=True)
