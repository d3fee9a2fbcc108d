// What a panel needs in Jupyter alone. It follows base.js, and does no harm in a front end that is not JupyterLab.

const RESTARTED = "Python has been restarted, so this no longer answers. Choose Run > Run All Cells to carry on.";
const GONE =
  "Python is shut down or out of reach. If the Jupyter server has stopped, start it again and open this notebook. " +
  "Then choose Run > Run All Cells to carry on.";
const IDLE_TOO_LONG = 8000; // milliseconds
const ASK_AGAIN = 2000;

// An answer can be late because other cells are running, and will never come from another kernel or a stopped server.
function watchKernel(kernel) {
  let [isLost, isOnAClick] = [false, false];
  const onStatus = (_, status) => (isLost ||= ["restarting", "autorestarting", "terminating", "dead"].includes(status));
  const onMessage = (_, { header, parent_header: cause, content }) => {
    if (header.msg_type === "status" && cause.msg_type === "comm_msg") isOnAClick = content.execution_state === "busy";
  };
  kernel?.statusChanged?.connect(onStatus);
  kernel?.iopubMessage?.connect(onMessage);
  return {
    isIdle: () => !isLost && kernel?.status === "idle",
    whyWaiting(milliseconds) {
      if (!kernel?.statusChanged) return "";
      if (kernel.isDisposed || kernel.connectionStatus !== "connected") return GONE;
      if (isLost) return RESTARTED;
      if (isOnAClick) return "";
      if (kernel.status === "busy") return "Other cells are still running. This will answer when they finish.";
      return milliseconds > IDLE_TOO_LONG ? RESTARTED : "";
    },
    stop() {
      kernel?.statusChanged?.disconnect(onStatus);
      kernel?.iopubMessage?.disconnect(onMessage);
    },
  };
}

// JupyterLab would take the arrow keys and Enter, but Ctrl+S and its like are its own. It looks before the panel does.
function shareShortcuts(root) {
  const decide = (event) => root.toggleAttribute("data-lm-suppress-shortcuts", !event.ctrlKey && !event.metaKey);
  window.addEventListener("keydown", decide, true);
  return () => window.removeEventListener("keydown", decide, true);
}

// Run All leaves the reader at the last cell. The notebook's first panel takes them back, unless they have moved on.
function returnToTop(root) {
  const notebook = root.closest(".jp-Notebook");
  const scroller = root.closest(".jp-WindowedPanel-outer");
  if (!notebook || !scroller || notebook.querySelector(".onelib") !== root) return;
  const cells = [...notebook.querySelectorAll(".jp-Cell")];
  const isNearTheEnd = cells.slice(-2).includes(root.closest(".jp-Cell")); // as after running that one cell
  if (isNearTheEnd || !cells.at(-1).classList.contains("jp-mod-active")) return;
  if (cells.at(-1).getBoundingClientRect().top < 2 * innerHeight) scroller.scrollTo({ top: 0, behavior: "instant" });
}

// The channel as a panel's model, with any lost message made good: Python is asked for the markup again when the view
// comes into sight, when an answer speaks of a revision that never came, and when an idle kernel owes an answer.
function reliable(channel, el, isIdle) {
  let [awaited, wasIdle] = [null, false];
  const resend = (view = "") => channel.comm_live && channel.send({ resend: true, view });
  function onMessage({ done, revision }) {
    if (done === awaited) awaited = null;
    if (done && revision > channel.get("revision")) resend();
  }
  const watchdog = setInterval(() => {
    if (wasIdle && awaited && isIdle()) resend(awaited);
    wasIdle = Boolean(awaited) && isIdle();
  }, ASK_AGAIN);
  const sightings = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && resend());
  sightings.observe(el);
  channel.on("msg:custom", onMessage);
  return {
    get: (name) => channel.get(name),
    on: (event, listener) => channel.on(event, listener),
    off: (event, listener) => channel.off(event, listener),
    send(message, ...more) {
      if (message.view) [awaited, wasIdle] = [message.view, false];
      if (channel.comm_live) channel.send(message, ...more);
    },
    stop() {
      clearInterval(watchdog);
      sightings.disconnect();
      channel.off("msg:custom", onMessage);
    },
  };
}

export default {
  async render({ model, el }) {
    const kernel = watchKernel(model.widget_manager.kernel);
    const channel = reliable(await model.widget_manager.get_model(model.get("channel_id")), el, kernel.isIdle);
    const stopPanel = render({ model: channel, el, whyWaiting: kernel.whyWaiting });
    const root = el.querySelector(".onelib");
    const stopSharing = shareShortcuts(root);
    setTimeout(() => returnToTop(root), 100); // once it is in the page
    return () => [stopPanel, stopSharing, channel.stop, kernel.stop].forEach((stop) => stop());
  },
};
