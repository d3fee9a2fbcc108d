// The two places where Python can run. Each gives a function that takes a request, and passes answers to `receive`.
// site/visit.py describes both. A host's own answers are {loaded: a share from 0 to 1} and {trouble: words}.

import { stored } from "./storage.js";

export function inWorker(host, receive) {
  if (!window.WebAssembly || !window.DecompressionStream) {
    receive({ trouble: "This browser is too old to run the games, or has WebAssembly turned off. Update it, or try another." });
    return () => {};
  }
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(JSON.parse(data));
  worker.onerror = () => receive({ trouble: "The games could not be loaded. Check the connection." });
  worker.postMessage({ ...host, base: new URL(".", location).href });
  const ask = (request) => worker.postMessage(JSON.stringify(request));
  ask({ stored: stored() });
  return ask;
}

export function onServer(host, receive) {
  const visit = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const post = (verb, request, more) =>
    fetch(`${host.api}${visit}/${verb}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      ...more,
    });

  async function exchange(request) {
    let response = await post("ask", request);
    if (response.status === 204) {
      // The server does not know this tab: it is new, or was idle for long.
      await (await post("begin", { stored: stored() })).text();
      response = await post("ask", request);
    }
    if (response.status === 403) return receive({ trouble: "onelib play was restarted. Open the new address that it printed. Your progress is kept." });
    if (!response.ok) return receive({ trouble: "That was too large for onelib play to take." });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part; !(part = await reader.read()).done; ) {
      const lines = (unfinished + part.value).split("\n");
      unfinished = lines.pop();
      for (const line of lines) receive(JSON.parse(line));
    }
  }

  addEventListener("pagehide", () => post("end", {}, { keepalive: true }).catch(() => {}));
  const gone = () => receive({ trouble: "onelib play has stopped. Run it again, and open the address that it prints. Your progress is kept." });
  let queue = Promise.resolve();
  return (request) => (queue = queue.then(() => exchange(request)).catch(gone));
}
