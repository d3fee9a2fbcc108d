// Working a panel with a mouse or a finger: nothing moves under the pointer, and a double click acts once.

const CONTROLS = "[data-action], summary, label";
const DRAG_FROM = 10; // pixels
const SAME_SPOT = 20; // a phone counts quick taps as a double click even when they are further apart

function controlName(control) {
  const { action, value } = (control?.querySelector("[data-action]") ?? control)?.dataset ?? {};
  return action ? `${action} ${value}` : control?.textContent;
}

// The second click of a double click counts only on the same control, and not if that is marked data-once.
function guardDoubleClicks(root) {
  let first = null;
  let isStray = false;
  function stop(event) {
    event.preventDefault();
    event.stopPropagation();
  }
  root.addEventListener("mousedown", (event) => {
    const control = event.target.closest(CONTROLS);
    const [x, y, name] = [event.clientX, event.clientY, controlName(control)];
    const isRepeat = event.detail > 1 && first && Math.hypot(x - first.x, y - first.y) < SAME_SPOT;
    if (!isRepeat) first = { x, y, name, isOnce: control?.matches("[data-once]") };
    isStray = isRepeat && control && (first.isOnce || name !== first.name);
    if (isStray) stop(event);
  }, true);
  root.addEventListener("click", (event) => isStray && event.detail > 1 && stop(event), true);
}

// A box marked data-steady never shrinks while that mark and the panel's width stay the same.
function steadyBoxes(root) {
  const floors = document.createElement("style");
  let heights = new Map();
  let width = 0;
  root.after(floors);
  function write() {
    const rule = ([mark, height]) => `#${root.id} [data-steady="${CSS.escape(mark)}"] { min-height: ${height}px; }`;
    floors.textContent = [...heights].map(rule).join("\n");
  }
  const resizes = new ResizeObserver(() => {
    if (root.clientWidth !== width) heights = new Map();
    width = root.clientWidth;
    write();
  });
  resizes.observe(root);
  return {
    measure() {
      const boxes = [...root.querySelectorAll("[data-steady]")];
      heights = new Map(boxes.map((box) => [box.dataset.steady, box.getBoundingClientRect().height]));
      write();
    },
    stop: () => resizes.disconnect(),
  };
}

// If `change` pushes the control under the pointer up or down, the page scrolls by as much.
function keepingStill(root, change) {
  const control = [...root.querySelectorAll(`:is(${CONTROLS}):hover`)].pop();
  const [name, before] = [controlName(control), control?.getBoundingClientRect().top];
  change();
  if (!control) return;
  const now = control.isConnected ? control : [...root.querySelectorAll(CONTROLS)].find((c) => controlName(c) === name);
  for (let box = root; now && box; box = box.parentElement) {
    const moved = now.getBoundingClientRect().top - before;
    if (Math.abs(moved) < 1) return;
    box.scrollBy({ top: moved, behavior: "instant" });
  }
}

// A control marked data-drag, let go over another, sends that action with the other's value.
// The part of the picture whose data-key is its own value follows the pointer.
function followDrags(root, send) {
  let drag = null;
  let hasDropped = false;
  let landing = null; // a piece that was carried to its place does not roll there too
  function end() {
    drag?.ghost?.remove();
    drag?.piece?.classList.remove("ol-lifted");
    drag = null;
  }
  root.addEventListener("pointerdown", ({ target, button, clientX, clientY }) => {
    end();
    [hasDropped, landing] = [false, null];
    if (button === 0 && target.dataset.drag) drag = { from: target, x: clientX, y: clientY };
  });
  root.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    if (!drag || !buttons) return end();
    const [across, down] = [clientX - drag.x, clientY - drag.y];
    const picture = drag.from.ownerSVGElement;
    if (!picture || (!drag.ghost && Math.hypot(across, down) < DRAG_FROM)) return;
    if (!drag.ghost) {
      drag.piece = picture.querySelector(`[data-key="${drag.from.dataset.value}"]`);
      drag.ghost = picture.appendChild(drag.piece.cloneNode(true));
      drag.ghost.setAttribute("class", "ol-dragged");
      drag.piece.classList.add("ol-lifted");
    }
    const scale = picture.getScreenCTM().a;
    drag.ghost.setAttribute("transform", `translate(${across / scale} ${down / scale})`);
  });
  root.addEventListener("pointerup", ({ clientX, clientY, pointerType }) => {
    const from = drag?.ghost && drag.from;
    end();
    const to = from && document.elementFromPoint(clientX, clientY);
    if (!to || !root.contains(to) || to.dataset.action !== from.dataset.action) return;
    // A finger that slips within one hole makes no click, but means one.
    if (to !== from) send(from.dataset.drag, to.dataset.value);
    else if (pointerType === "touch") send(to.dataset.action, to.dataset.value);
    hasDropped = to !== from || pointerType === "touch";
    landing = to.dataset.value;
  });
  root.addEventListener("animationstart", ({ target }) => {
    if (target.closest("[data-key]")?.dataset.key === landing) target.getAnimations().forEach((roll) => roll.finish());
    landing = null;
  });
  root.addEventListener("click", (event) => hasDropped && event.detail && event.stopPropagation(), true);
  root.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
  for (const name of ["pointercancel", "pointerleave"]) root.addEventListener(name, end);
}
