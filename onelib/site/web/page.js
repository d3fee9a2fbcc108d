// Shows the page that the address names, and carries messages between its panel and Python. It knows no rule.

import { inWorker, onServer } from "./hosts.js";
import { render, save } from "./panel.js";
import { hasUnsaved, isPersistent, store, stored, whenAnotherTabStores } from "./storage.js";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const { host, front, name, pages } = JSON.parse(byId("settings").textContent);
const isStatic = !host.api;
const MORE = { tab: "more", title: "More" };
const LONGEST = 20000; // characters of an address: Python refuses fewer than this, and says why
const STALLED = 45000; // milliseconds with no news of the start, after which the page says so

let address = null; // of the page on show
let game = pages[front].game;
let view = null; // the panel on show: {update(answer), close()}
let isReady = false;
let isDownloaded = false; // whether the progress, as it is now, has been saved as a file
let wasAdvised = false; // a reader who has downloaded it is not asked again on this visit
let news = []; // the changes that other tabs have stored, and that Python has yet to hear of
let stall = null;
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
  const asked = location.hash.slice(1, LONGEST).split(/[?&]/)[0]; // apps add ?utm_source=… to a link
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
  else if (isStatic) saveOffline();
  else fetch("read/index.html").catch(() => {}); // the server takes seconds to make those pages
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
    listeners.get("msg:custom")?.(answer.message, answer.buffers);
  }
  if (byId("panel-styles").textContent !== styles) byId("panel-styles").textContent = styles;
  byId("panel").inert = false;
  view = { update, close: render({ model, el: byId("panel"), whyWaiting }) };
}

function receive(answer) {
  if ("loaded" in answer) showLoading(answer.loaded);
  else if ("stored" in answer) keep(answer.stored);
  else if ("trouble" in answer || "fault" in answer) {
    clearTimeout(stall);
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
    const buffers = answer.buffers.map((text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
    const isProgress = answer.message.download?.startsWith("onelib-progress"); // asked for by a panel or by a banner
    if (isProgress) saveProgress(answer.message.download, buffers[0]);
    if (answer.address === address) view?.update({ ...answer, buffers, message: isProgress ? {} : answer.message });
  } else if (answer.shared === address) showLink(answer);
}

function showLoading(share) {
  if (trouble) return;
  clearTimeout(stall);
  banner("trouble", "");
  byId("loading").lastElementChild.value = Math.max(share, 0.02);
  if (share === 1) becomeReady();
  else stall = setTimeout(banner, STALLED, "trouble", "The games are taking too long to start. Check the connection, or close other tabs.");
}

function becomeReady() {
  isReady = true;
  byId("loading").classList.add("late");
  byId("loading").firstElementChild.textContent = "Opening…";
  byId("loading").lastElementChild.removeAttribute("value");
  saveOffline();
}

// Progress

async function keep(changes) {
  store(changes);
  isDownloaded = false;
  byId("unsaved").hidden = !hasUnsaved();
  const hasProgress = Object.values(changes).some((text) => text !== null);
  byId("keep").hidden = !hasProgress || (await isPersistent()) || wasAdvised;
}

function saveProgress(filename, content) {
  save(filename, content);
  isDownloaded = wasAdvised = byId("keep").hidden = byId("unsaved").hidden = true;
}

// Two tabs share one store, so the one that is looked at takes up what the other has done.
function catchUp() {
  if (!news.length || !document.hasFocus()) return;
  ask(news.includes(undefined) ? { stored: stored() } : { changed: news });
  news = [];
  if (view) ask({ open: address });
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

// The service worker saves whatever its cache lacks, and reports what it could not.
async function offlineReport() {
  const { active, waiting, installing } = await navigator.serviceWorker.register("offline.js");
  const worker = active ?? waiting ?? installing;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The service worker was not installed");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("fill", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

// A browser may empty the cache at any time, so this is done afresh whenever the answer may be read or may have changed.
async function saveOffline() {
  if (!isStatic || !isReady || !navigator.serviceWorker) return; // there is none over plain http
  const line = byId("offline");
  line.hidden = false;
  line.textContent = "Saving the site for use offline…";
  const { missing, hasGames } = await offlineReport().catch(() => ({ missing: [], hasGames: false }));
  const named = missing.length ? ` Not saved: ${missing[0]}${missing.length > 1 ? ` and ${missing.length - 1} more` : ""}.` : "";
  if (!hasGames) line.textContent = `The games still need a connection: this browser could not save them.${named} It will try again.`;
  else if (missing.length) line.textContent = `The games are saved on this device and work offline.${named}`;
  else line.textContent = "Everything is saved on this device and works offline. Your browser's menu can add it to the home screen.";
}

async function offerNewBuild() {
  const newest = new DOMParser().parseFromString(await (await fetch("./")).text(), "text/html");
  const build = (page) => page.getElementById("settings")?.textContent + page.querySelector("script[src]")?.getAttribute("src");
  byId("update").hidden = build(newest) === build(document);
}

function followServiceWorker(workers) {
  addEventListener("online", saveOffline);
  workers.addEventListener("controllerchange", () => saveOffline().then(offerNewBuild).catch(console.warn));
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) return;
    saveOffline();
    (await workers.getRegistration())?.update().catch(() => {});
  });
}

if (isStatic) showLoading(0);
if (isStatic && navigator.serviceWorker) followServiceWorker(navigator.serviceWorker);
const ask = (isStatic ? inWorker : onServer)(host, receive);
byId("licences").hidden = !isStatic;
byId("unsaved").hidden = !hasUnsaved();
byId("share").onclick = () => view && ask({ share: address });
byId("new").onclick = () => byId("panel").querySelector("[data-opens]").click();
byId("copy").onclick = copyLink;
byId("send").onclick = () => navigator.share({ title: document.title, url: byId("link").value }).catch(() => {});
byId("close").onclick = () => byId("sharing").close();
byId("sharing").onclose = () => (byId("link").value = ""); // a link to a game of cards holds every hand
document.addEventListener("visibilitychange", () => document.hidden && byId("sharing").close());
for (const button of all("[data-download]")) button.onclick = () => ask({ address: "progress", message: { action: "files.download", value: "" } });
addEventListener("beforeunload", (event) => hasUnsaved() && !isDownloaded && event.preventDefault());
whenAnotherTabStores((change) => {
  news.push(change);
  catchUp();
});
addEventListener("focus", catchUp);
addEventListener("hashchange", navigate);
navigate();
document.body.dataset.started = "yes"; // for guard.js
