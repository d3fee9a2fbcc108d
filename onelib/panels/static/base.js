// Shows a Panel's markup and sends back what the reader does. It knows no game, no rule and no host.
// `Panel.script()` joins it with patch.js, keyboard.js, pointer.js and sight.js.

const FIELDS = "input, select, textarea";
// Milliseconds before a wait is mentioned. A bot's ordinary thinking is not: it could tell who may throw a wild.
const PATIENCE = { reader: 800, timer: 3000 };
const PIECE = 4_000_000; // bytes of an upload in one message

function save(filename, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// A page of its own is printed from a frame, so that nothing round the panel comes with it.
function printPage(page) {
  document.querySelector(".ol-printer")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "ol-printer ol-unseen", srcdoc: page, tabIndex: -1 });
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}

// A sign that says why an answer is slow to come. It floats near the click, so that it moves nothing.
function waitingSign(root, why) {
  const sign = Object.assign(document.createElement("div"), { className: "ol-waiting", role: "status" });
  let timer = null;
  function show() {
    const words = why();
    if (sign.textContent !== words) sign.textContent = words;
    if (!sign.isConnected) root.append(sign);
    timer = setTimeout(show, 250);
  }
  return {
    start(cause) {
      const near = root.contains(document.activeElement) ? document.activeElement : root;
      sign.style.top = `${Math.max(4, near.getBoundingClientRect().top - root.getBoundingClientRect().top - 70)}px`;
      timer ??= setTimeout(show, PATIENCE[cause]);
    },
    stop() {
      clearTimeout(timer);
      timer = null;
      sign.remove();
    },
  };
}

// `model` gives "markup" and "announcement", and carries messages both ways.
// `whyWaiting(milliseconds)` may say why a message has had no answer for that long.
function render({ model, el, whyWaiting = () => "" }) {
  const view = Math.random().toString(36).slice(2);
  el.innerHTML = `<div class="onelib" id="ol-${view}" tabindex="-1"></div><div class="ol-unseen" aria-live="polite"></div>`;
  const [root, speaker] = el.children;
  const beingEdited = new Set();
  const heldSliders = new Map(); // moved while an answer was awaited; only the latest value of each matters
  const timers = new Map();
  const steady = steadyBoxes(root);
  const sign = waitingSign(root, () => whyWaiting(Date.now() - lastHeard) || working || "Working…");
  let [lastHeard, working, isToReveal, isInSight, pressed] = [0, "", false, true, {}];
  let filesSent = Promise.resolve();
  // Messages are numbered and answered in order, so one answer makes up for any that were lost before it.
  let [posted, unanswered] = [0, 0];

  function post(action, value, buffers = [], cause = "reader") {
    if (!unanswered++) lastHeard = Date.now();
    root.dataset.busy = cause;
    sign.start(cause);
    model.send({ action, value, view: `${view} ${++posted}` }, undefined, buffers);
  }

  function releaseSliders() {
    heldSliders.forEach((value, action) => post(action, value));
    heldSliders.clear();
  }

  function send(action, value = "", ...more) {
    releaseSliders();
    post(action, value, ...more);
  }

  function resetFields() {
    if (unanswered) return;
    for (const field of root.querySelectorAll(FIELDS)) if (!beingEdited.has(field)) resetField(field);
  }

  // What is marked `data-on-hide` is secret. Styles hide it at once, and its action has Python withdraw it.
  function hideSecrets() {
    if (!root.querySelector("[data-on-hide]")) root.classList.remove("ol-away");
    else if ((!isInSight || document.hidden) && !root.classList.contains("ol-away")) withdrawSecret();
  }

  function withdrawSecret() {
    root.classList.add("ol-away");
    send(root.querySelector("[data-on-hide]").dataset.onHide, "", [], "timer");
  }

  function leave() {
    isInSight = false;
    hideSecrets();
  }

  function clearTimers() {
    timers.forEach((id) => clearTimeout(id));
    timers.clear();
  }

  function setTimers() {
    const wanted = new Map([...root.querySelectorAll("[data-timer]")].map(({ dataset: d }) => [`${d.timer} ${d.value}`, d]));
    for (const [key, id] of timers) {
      if (wanted.has(key)) continue;
      clearTimeout(id);
      timers.delete(key);
    }
    for (const [key, { timer, value, delay }] of wanted) {
      if (!timers.has(key)) timers.set(key, setTimeout(() => send(timer, value, [], "timer"), Number(delay)));
    }
  }

  function draw() {
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const before = onShow(root);
    const wanted = document.createElement("template");
    // A gradient in a hidden cell paints nothing, so each view has its own.
    wanted.innerHTML = model.get("markup").replace(/( id="|="url\(#)ol-/g, `$1${view}-`);
    steady.measure();
    keepingStill(root, () => patchChildren(root, wanted.content));
    for (const group of root.querySelectorAll("[data-arrows]")) setTabStop(group);
    if (focused && (focused === root || focused !== document.activeElement)) {
      (focused !== root && focused.isConnected ? focused : heirOf(root)).focus({ preventScroll: true });
    }
    // No bot, typing or dragging of a slider brings anything into view.
    if (root.dataset.busy === "reader" && !focused?.dataset.live) news(before, onShow(root), pressed).forEach(bringIntoView);
    resetFields();
    setTimers();
    hideSecrets();
  }

  function speak() {
    speaker.textContent = model.get("announcement");
  }

  function reveal() {
    heirOf(root).focus({ preventScroll: true });
    for (const part of [...root.querySelectorAll("[data-reveal]")].reverse()) part.scrollIntoView({ block: "nearest" });
  }

  function receive(message, buffers) {
    if (!unanswered) return; // another view of the same widget asked
    lastHeard = Date.now();
    if ("download" in message) save(message.download, buffers[0]);
    if ("print" in message) printPage(message.print);
    if ("copy" in message) navigator.clipboard?.writeText(message.copy).catch(console.warn);
    if ("working" in message) working = message.working;
    if ("reveal" in message) isToReveal = true;
    const [asker, number] = message.done?.split(" ") ?? [];
    if (asker !== view) return;
    if (isToReveal) reveal();
    [working, isToReveal] = ["", false];
    unanswered = Math.min(unanswered, posted - number);
    if (unanswered) return;
    if (message.resent) {
      // The lost message may have been one that no reader would send again.
      clearTimers();
      setTimers();
      if (root.classList.contains("ol-away")) withdrawSecret();
    }
    delete root.dataset.busy;
    sign.stop();
    releaseSliders();
    resetFields();
  }

  // Several files go as one stream: a line of JSON that lists each name and size, then the bytes of those within the
  // limit. It goes in pieces, since Jupyter refuses a large message: the first to `action`, the rest to `action_more`.
  async function sendFiles(action, files, limit) {
    const listing = JSON.stringify(files.map((file) => [file.name, file.size]));
    const stream = new Blob([`${listing}\n`, ...files.filter((file) => file.size <= limit)]);
    for (let at = 0; at < stream.size; at += PIECE) {
      send(at ? `${action}_more` : action, "", [await stream.slice(at, at + PIECE).arrayBuffer()]);
    }
  }

  async function sendField(field) {
    const { action, limit } = field.dataset;
    beingEdited.delete(field);
    if (field.type === "file") {
      const files = [...field.files];
      // One drop waits for the one before, so that their pieces are never mixed.
      if (field.multiple) await (filesSent = filesSent.catch(() => {}).then(() => sendFiles(action, files, Number(limit))));
      else if (files.length) send(action, "", [await files[0].slice(0, Number(limit) + 1).arrayBuffer()]);
      field.value = "";
    } else if (field.type === "range" && unanswered) heldSliders.set(action, field.value);
    else send(action, field.type === "checkbox" && !field.checked ? "" : field.value);
  }

  function submit(field) {
    sendField(field);
    if (field.dataset.enter) send(field.dataset.enter);
  }

  function press(target) {
    if (target.dataset.opens) return openFold(root, target.dataset.opens);
    const control = target.closest("[data-action]");
    if (!control || control.matches(FIELDS) || control.getAttribute("aria-disabled") === "true") return;
    send(control.dataset.action, control.dataset.value);
  }

  // Another notebook or tab may have moved on meanwhile. Nobody waits for the answer.
  const sightings = new IntersectionObserver((entries) => {
    isInSight = entries.at(-1).isIntersecting;
    hideSecrets();
    const action = root.querySelector("[data-on-sight]")?.dataset.onSight;
    if (action && isInSight) model.send({ action, value: "", view: "" }, undefined, []);
  });
  sightings.observe(root);
  document.addEventListener("visibilitychange", hideSecrets);

  guardDoubleClicks(root);
  followDrags(root, send);
  followKeys(root, { press, submit });
  for (const name of ["pointerdown", "keydown"]) root.addEventListener(name, (event) => (pressed = described(event)), true);
  root.addEventListener("click", ({ target }) => press(target));
  root.addEventListener("toggle", ({ target }) => target.open && target.firstChild === document.activeElement && bringIntoView(target), true);
  root.addEventListener("change", ({ target }) => target.dataset.live || sendField(target));
  root.addEventListener("input", ({ target }) => (target.dataset.live ? sendField(target) : beingEdited.add(target)));
  root.addEventListener("focusout", ({ target }) => beingEdited.delete(target));

  const listeners = Object.entries({ "change:markup": draw, "change:announcement": speak, "msg:custom": receive });
  for (const [name, listener] of listeners) model.on(name, listener);
  draw();
  return () => {
    for (const [name, listener] of listeners) model.off(name, listener);
    document.removeEventListener("visibilitychange", hideSecrets);
    leave();
    clearTimers();
    sightings.disconnect();
    steady.stop();
    sign.stop();
  };
}
