// Shows the page that the address names, and carries messages between its panel and Python. It knows no rule.

import { inWorker, onServer } from "./hosts.js";
import panels from "./panel.js";
import { store, stored, whenAnotherTabStores } from "./storage.js";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const { host, front, name, pages } = JSON.parse(byId("settings").textContent);
const isStatic = !host.api;
const MORE = { tab: "more", title: "More" };
const LONGEST = 20000; // characters of an address: Python refuses fewer than this, and says why

let address = null; // of the page on show
let game = pages[front].game;
let view = null; // the panel on show: {update(answer), close()}
let isReady = false;
let isStale = false; // another tab has changed the progress
let trouble = "";

// Navigation

function mark(links, isCurrent) {
  for (const link of links) {
    if (isCurrent(link)) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

function banner(id, words) {
  byId(id).hidden = !words;
  byId(id).firstElementChild.textContent = words;
}

function navigate() {
  const asked = location.hash.slice(1, LONGEST);
  const home = [...Object.keys(pages), "more"].find((known) => `${asked}/`.startsWith(`${known}/`)) ?? front;
  const page = pages[home] ?? MORE;
  const isFirst = address === null;
  address = asked.startsWith(`${home}/`) ? asked : home;
  game = page.game || game;

  document.title = address === front ? name : `${page.title} · ${name}`;
  byId("title").textContent = page.title;
  byId("trail").firstElementChild.hidden = page.tab !== "more" || page === MORE;
  byId("trail").classList.toggle("unseen", byId("trail").firstElementChild.hidden);
  for (const tabs of all(".tabs")) tabs.hidden = tabs.dataset.game !== game;
  for (const links of all(".siblings")) links.hidden = links.dataset.under !== `${page.game} ${page.tab}`;
  for (const link of all(".games a")) {
    const [first, same] = ["learn", page.tab].map((tab) => document.querySelector(`.tabs[data-game=${link.dataset.game}] [data-tab=${tab}]`));
    link.hash = (page.tab === "more" ? first : same ?? first).hash;
  }
  mark(all(".games a"), (link) => link.dataset.game === game);
  mark(all(".tabs a"), (link) => link.dataset.tab === page.tab);
  mark(all(".siblings a"), (link) => link.hash === `#${home}`);
  byId("notice").lastElementChild.href = `#${home}`;
  byId("share").hidden = !page.shares;
  byId("players").hidden = page.tab !== "play";
  byId("more").hidden = page !== MORE;
  byId("panel").hidden = page === MORE;
  byId("budget").hidden = !(page.searches && isStatic);
  byId("sharing").close();
  banner("notice", "");
  banner("trouble", trouble);

  closePanel();
  if (!(isFirst && address === front)) byId("panel").replaceChildren(); // or else the first exercise is there to see
  if (!isFirst) {
    scrollTo(0, 0);
    byId("title").focus({ preventScroll: true });
  }
  byId("loading").hidden = Boolean(trouble) || page === MORE;
  if (page !== MORE) ask({ open: address });
  else if (!isStatic) fetch("read/index.html").catch(() => {}); // the server takes seconds to make those pages
}

// The panel

function closePanel() {
  view?.close();
  view = null;
  byId("panel").inert = true;
}

function base64(buffer) {
  const bytes = new Uint8Array(buffer);
  const parts = [];
  for (let at = 0; at < bytes.length; at += 8192) parts.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  return btoa(parts.join(""));
}

function whyWaiting(milliseconds) {
  if (trouble) return "Stopped. The message above says why.";
  return !isStatic && milliseconds > 15000 ? "Still working. A search is compiled the first time that it is used." : "";
}

// Stands in for the model that anywidget gives a panel in a notebook.
function openPanel({ opened, markup, styles }) {
  const values = { markup, announcement: "" };
  const listeners = new Map();
  const model = {
    get: (key) => values[key],
    on: (event, listener) => listeners.set(event, listener),
    off: (event) => listeners.delete(event),
    send: (message, _, buffers = []) => ask({ address: opened, message, buffers: buffers.map(base64) }),
  };
  function update(answer) {
    for (const key of Object.keys(values)) {
      if (!(key in answer) || answer[key] === values[key]) continue;
      values[key] = answer[key];
      listeners.get(`change:${key}`)?.();
    }
    const buffers = answer.buffers.map((text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
    listeners.get("msg:custom")?.(answer.message, buffers);
  }
  if (byId("panel-styles").textContent !== styles) byId("panel-styles").textContent = styles;
  byId("panel").inert = false;
  view = { update, close: panels.render({ model, el: byId("panel"), whyWaiting }) };
}

function receive(answer) {
  if ("loaded" in answer) byId("loading").lastElementChild.value = Math.max(answer.loaded, 0.02);
  else if ("stored" in answer) {
    if (!store(answer.stored)) banner("trouble", "This browser will not keep your progress. Download it under More before you leave.");
  } else if ("trouble" in answer || "fault" in answer) {
    if (answer.fault) console.error(answer.traceback);
    else trouble = answer.trouble;
    banner("trouble", answer.trouble ?? `Something went wrong. ${answer.fault}`);
    byId("loading").hidden = true;
  } else if ("opened" in answer) {
    if (!isReady) becomeReady();
    if (answer.opened !== address) return;
    closePanel();
    byId("loading").hidden = true;
    banner("notice", answer.refused ?? answer.notice);
    byId("notice").classList.toggle("bad", "refused" in answer);
    if (!answer.refused) openPanel(answer);
  } else if ("message" in answer) {
    if (answer.address === address) view?.update(answer);
  } else showLink(answer);
}

function becomeReady() {
  isReady = true;
  byId("loading").classList.add("late");
  byId("loading").firstElementChild.textContent = "Opening…";
  byId("loading").lastElementChild.removeAttribute("value");
  if (isStatic) keepOffline().catch(console.warn);
}

// Two tabs share one store, so the one that is looked at takes up what the other has done.
function catchUp() {
  if (!isStale || !document.hasFocus()) return;
  isStale = false;
  ask({ stored: stored() });
  if (view) ask({ open: address });
}

// A game's settings are folded away at its foot, where nobody on a phone would look. A review hides them.
function showPlayers() {
  const fold = byId("panel").querySelector('details:has([data-action="new_below"])');
  if (fold) fold.open = true;
  (fold ?? byId("panel")).scrollIntoView();
  (fold ?? byId("panel")).querySelector("summary, button")?.focus({ preventScroll: true });
}

// Sharing

function showLink({ link, what, notice, refused }) {
  const reach = isStatic ? "The link holds all of it; nothing is uploaded." : "The link opens only where this onelib play does.";
  byId("sharing-title").textContent = refused ? "Nothing to share" : `Share this ${what}`;
  byId("sharing-words").textContent = refused ?? `${reach} ${notice}`;
  byId("link").value = refused ? "" : new URL(`#${link}`, location.origin + location.pathname);
  byId("link").hidden = byId("copy").hidden = Boolean(refused);
  byId("send").hidden = Boolean(refused) || !navigator.share;
  byId("copy").textContent = "Copy the link";
  byId("sharing").showModal();
  byId(refused ? "close" : "copy").focus();
}

async function copyLink() {
  byId("link").select();
  try {
    await navigator.clipboard.writeText(byId("link").value);
    byId("copy").textContent = "Copied";
  } catch {
    byId("copy").textContent = "Copy it from the box";
  }
}

// Offline

async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return; // as over plain http
  const registration = await workers.register("offline.js");
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  workers.addEventListener("controllerchange", async () => {
    const newest = new DOMParser().parseFromString(await (await fetch("./")).text(), "text/html");
    const build = (page) => page.getElementById("settings")?.textContent + page.querySelector("script[src]")?.getAttribute("src");
    byId("update").hidden = build(newest) === build(document);
  });
  await workers.ready;
  byId("offline").hidden = false;
}

const ask = (isStatic ? inWorker : onServer)(host, receive);
byId("licences").hidden = !isStatic;
byId("share").onclick = () => view && ask({ share: address });
byId("players").onclick = showPlayers;
byId("copy").onclick = copyLink;
byId("send").onclick = () => navigator.share({ title: document.title, url: byId("link").value }).catch(() => {});
byId("close").onclick = () => byId("sharing").close();
for (const button of all("[data-reload]")) button.onclick = () => location.reload();
whenAnotherTabStores(() => {
  isStale = true;
  catchUp();
});
addEventListener("focus", catchUp);
addEventListener("hashchange", navigate);
navigate();
