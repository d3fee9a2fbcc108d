// Shows a Panel's markup and sends back what the reader does. It knows no game and no rule.

const FIELDS = "input, select, textarea";
const VERDICTS = "[role=alert], [data-verdict]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Nodes are changed in place rather than replaced, which keeps the focus, open folds and a slider being dragged.
function identity(node) {
  const data = node.dataset ?? {};
  const what = data.key ?? (data.action ? `${data.action} ${data.value}` : node.classList?.[0]);
  return `${node.nodeName} ${what}`;
}

function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identity(node);
    if (spare.has(key)) spare.get(key).push(node);
    else spare.set(key, [node]);
  }
  const nodes = [...wanted.childNodes].map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (old && !old.isEqualNode(fresh)) patch(old, fresh);
    return old ?? fresh;
  });
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  let place = parent.firstChild;
  for (const node of nodes) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value !== null) old.setAttribute(name, value);
    else if (name !== "tabindex") old.removeAttribute(name);
  }
  patchChildren(old, fresh);
}

function resetField(field) {
  if (field.type === "checkbox") field.checked = field.defaultChecked;
  else if (field.matches("select")) field.selectedIndex = Math.max(0, [...field].findIndex((o) => o.defaultSelected));
  else if (field.type !== "file" && field.value !== field.defaultValue) field.value = field.defaultValue;
}

// A group marked data-arrows is one stop for the Tab key; the arrow keys move within it.
function setTabStop(group, chosen) {
  const items = [...group.querySelectorAll("[data-action]")];
  const stop = chosen ?? items.find((item) => item.getAttribute("tabindex") === "0") ?? items[0];
  for (const item of items) item.setAttribute("tabindex", item === stop ? "0" : "-1");
}

function neighbor(group, from, [across, down]) {
  const middle = (item) => {
    const box = item.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const items = [...group.querySelectorAll("[data-action]")];
  if (across && group.dataset.arrows === "list") return items[items.indexOf(from) + across];
  const [x, y] = middle(from);
  const ahead = items.map((item) => {
    const [toX, toY] = middle(item);
    const along = (toX - x) * across + (toY - y) * down;
    return { item, along, cost: along + 3 * Math.abs((toX - x) * down + (toY - y) * across) };
  });
  return ahead.filter(({ along }) => along > 20).sort((a, b) => a.cost - b.cost)[0]?.item;
}

function save(filename, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  el.innerHTML = '<div class="onelib" tabindex="-1"></div><div class="ol-unseen" aria-live="polite"></div>';
  const [root, speaker] = el.children;
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys and Enter
  const beingEdited = new Set();
  const timers = new Map();
  let unanswered = 0;
  let heldSlider = null;

  function send(action, value = "", buffers = [], cause = "reader") {
    unanswered += 1;
    root.dataset.busy = cause;
    model.send({ action, value, view }, undefined, buffers);
  }

  function resetFields() {
    if (unanswered) return;
    for (const field of root.querySelectorAll(FIELDS)) if (!beingEdited.has(field)) resetField(field);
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
    const said = new Set([...root.querySelectorAll(VERDICTS)].map((node) => node.textContent));
    const wanted = document.createElement("template");
    // A gradient in a hidden cell paints nothing, so each view has its own.
    wanted.innerHTML = model.get("markup").replace(/( id="|="url\(#)ol-/g, `$1${view}-`);
    patchChildren(root, wanted.content);
    for (const group of root.querySelectorAll("[data-arrows]")) setTabStop(group);
    if (focused && (focused === root || focused !== document.activeElement)) {
      const heir = root.querySelector("[data-focus]") ?? root.querySelector('svg[data-arrows] [tabindex="0"]') ?? root;
      (focused !== root && focused.isConnected ? focused : heir).focus({ preventScroll: true });
    }
    // On a phone the answer to a click may be out of sight. Nothing else moves the page: no bot, typing or dragging.
    if (root.dataset.busy === "reader" && !focused?.dataset.live) {
      const news = [...root.querySelectorAll(VERDICTS)].find((node) => !said.has(node.textContent));
      news?.scrollIntoView({ block: "nearest" });
    }
    resetFields();
    setTimers();
  }

  function speak() {
    speaker.textContent = model.get("announcement");
  }

  function receive(message, buffers) {
    if (!unanswered) return; // another view of the same widget asked
    if ("download" in message) save(message.download, buffers[0]);
    if ("copy" in message) navigator.clipboard?.writeText(message.copy).catch(console.warn);
    if (message.done !== view || --unanswered) return;
    delete root.dataset.busy;
    if (heldSlider) send(heldSlider.dataset.action, heldSlider.value);
    heldSlider = null;
    resetFields();
  }

  async function sendField(field) {
    const { action, limit } = field.dataset;
    beingEdited.delete(field);
    if (field.type === "file") {
      if (field.files.length) send(action, "", [await field.files[0].slice(0, Number(limit) + 1).arrayBuffer()]);
      field.value = "";
    } else if (field.type === "range" && unanswered) heldSlider = field; // only its latest value matters
    else send(action, field.type === "checkbox" && !field.checked ? "" : field.value);
  }

  function press(target) {
    const control = target.closest("[data-action]");
    if (!control || control.matches(FIELDS) || control.getAttribute("aria-disabled") === "true") return;
    send(control.dataset.action, control.dataset.value);
  }

  root.addEventListener("click", ({ target }) => press(target));
  root.addEventListener("change", ({ target }) => target.dataset.live || sendField(target));
  root.addEventListener("input", ({ target }) => (target.dataset.live ? sendField(target) : beingEdited.add(target)));
  root.addEventListener("focusout", ({ target }) => beingEdited.delete(target));
  root.addEventListener("focusin", ({ target }) => {
    const group = target.closest("[data-arrows]");
    if (group && target.dataset.action) setTabStop(group, target);
  });
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!event.ctrlKey && !event.metaKey) event.stopPropagation(); // or JupyterLab cancels some keys in fields
    const group = target.closest("[data-arrows]");
    if (group && key in ARROWS) neighbor(group, target, ARROWS[key])?.focus();
    else if (target instanceof SVGElement && (key === "Enter" || key === " ")) press(target);
    else if (key === "Enter" && target.type === "text") {
      sendField(target);
      if (target.dataset.enter) send(target.dataset.enter);
    } else return;
    event.preventDefault();
  });

  const listeners = Object.entries({ "change:markup": draw, "change:announcement": speak, "msg:custom": receive });
  for (const [name, listener] of listeners) model.on(name, listener);
  draw();
  return () => {
    for (const [name, listener] of listeners) model.off(name, listener);
    timers.forEach((id) => clearTimeout(id));
  };
}

export default { render };
