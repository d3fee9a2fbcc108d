// Runs Python off the page's thread. The first message says where the files are, and the rest are requests.

const tell = (answer) => postMessage(JSON.stringify(answer));
const DOWNLOAD = 0.8; // of the progress bar; starting Python takes the rest

async function start({ base, first, bytes, lock, later }) {
  const url = (address) => new URL(address, base).href;
  const realFetch = fetch;
  let loaded = 0;
  async function unpacked(address) {
    const response = await realFetch(url(address));
    if (!response.ok) throw new Error(`${address} is missing (${response.status})`);
    const transform = (chunk, stream) => {
      tell({ loaded: (DOWNLOAD * (loaded += chunk.length)) / bytes });
      stream.enqueue(chunk);
    };
    const counted = response.body.pipeThrough(new TransformStream({ transform }));
    return new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  const [wasm, stdlib, onelib] = [first.wasm, first.stdlib, first.onelib].map(unpacked);
  // Pyodide would wait for ever for a file that fails to come, so they are all here before it starts.
  const [loader, glue, ...contents] = await Promise.all([import(url(first.loader)), import(url(first.glue)), wasm, stdlib]);
  self.fetch = async (address) =>
    new Response(contents[`${address}`.endsWith(".wasm") ? 0 : 1], { headers: { "Content-Type": "application/wasm" } });
  // It would also wait for ever if WebAssembly could not start: it only logs that error.
  const failure = new Promise((_, fail) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...details) => instantiate(...details).catch((error) => new Promise(() => fail(error)));
    onunhandledrejection = ({ reason }) => fail(reason);
  });
  const python = await Promise.race([failure, loader.loadPyodide({ indexURL: base, lockFileContents: lock, createPyodideModule: glue.default })]);
  self.fetch = realFetch;
  self.python = python; // for the browser's console, and the tests
  tell({ loaded: 0.93 });
  python.unpackArchive(await onelib, "zip"); // into the working folder, which is on the path

  // Python asks in the middle of a call, and so must wait.
  function fetchNow(address) {
    const request = new XMLHttpRequest();
    request.open("GET", url(address), false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {} // offline: its status stays 0
    return request.status === 200 ? new Uint8Array(request.response) : undefined;
  }
  const handle = python.pyimport("onelib.site.in_browser").start(JSON.stringify(later), fetchNow);
  tell({ loaded: 1 });
  return handle;
}

let handling;
onmessage = async ({ data }) => {
  try {
    if (handling) (await handling)(data, (answer) => postMessage(answer));
    else await (handling = start(data));
  } catch (error) {
    console.error(error);
    const cause = `${error.message}`.trim().split("\n").pop();
    const advice = /WebAssembly|memory/i.test(`${error}`) ? "They need WebAssembly: close other tabs, or try another browser." : "Check the connection.";
    tell({ trouble: `The games could not run (${cause}). ${advice}` });
  }
};
