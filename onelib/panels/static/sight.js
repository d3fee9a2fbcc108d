// On a phone the answer to a tap may be out of sight. This finds it, and brings it into view.

const VERDICTS = "[role=alert], [data-verdict]";

// Scrolls as little as shows the part whole, or else its beginning. A fold that hides it is opened.
function bringIntoView(part) {
  for (let fold = part; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  part.scrollIntoView({ block: "nearest" });
}

function openFold(root, title) {
  const fold = root.querySelector(`details[data-key="${CSS.escape(title)}"]`);
  fold.open = true;
  fold.firstElementChild.focus({ preventScroll: true });
  fold.scrollIntoView({ block: matchMedia("(pointer: coarse)").matches ? "start" : "nearest" });
}

function described({ target, pointerType }) {
  return { isButton: target.closest(".ol-button"), isTapInPlay: pointerType === "touch" && target.closest(".ol-play-area") };
}

function onShow(root) {
  const answers = [...root.querySelectorAll(`${VERDICTS}, .ol-note`)];
  const [lesson, last] = [".ol-lesson", ".ol-last"].map((part) => root.querySelector(part));
  return { root, answers, said: answers.map((node) => node.textContent), task: lesson?.dataset.steady, move: last?.textContent };
}

// The parts to bring into view, the most important last: a new task, or an answer, or what came of a move.
function news(before, now, pressed) {
  const parts = (...selectors) => selectors.flatMap((selector) => now.root.querySelector(selector) ?? []);
  if (now.task && now.task !== before.task) return parts(".ol-stage", ".ol-brief");
  if (pressed.isTapInPlay && now.move !== before.move) return parts(".ol-status");
  // A plain note counts only if a button has added it: one that follows a form must not pull the page away.
  const isAdded = pressed.isButton && now.answers.length > before.answers.length;
  const fresh = now.answers.filter((node) => !before.said.includes(node.textContent));
  return [...fresh.filter((node) => node.matches(VERDICTS)), ...(isAdded ? fresh : [])].slice(0, 1);
}
