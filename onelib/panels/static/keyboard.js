// Working a panel with the keyboard.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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

// What gets the focus when the control that had it has gone.
function heirOf(root) {
  return root.querySelector("[data-focus]") ?? root.querySelector('svg[data-arrows] [tabindex="0"]') ?? root;
}

function followKeys(root, { press, submit }) {
  root.addEventListener("focusin", ({ target }) => {
    const group = target.closest("[data-arrows]");
    if (group && target.dataset.action) setTabStop(group, target);
  });
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey) return;
    event.stopPropagation(); // or JupyterLab cancels some keys in fields
    const group = target.closest("[data-arrows]");
    const isPress = (key === "Enter" || key === " ") && !target.matches(FIELDS);
    if (group && key in ARROWS) neighbor(group, target, ARROWS[key])?.focus();
    else if (key === "Enter" && target.type === "text") submit(target);
    else if (!isPress) return;
    else if (!event.repeat && target.matches("button, summary, a")) return;
    else if (!event.repeat && target instanceof SVGElement) press(target);
    event.preventDefault(); // a key held down presses nothing more, and a spare Space does not scroll
  });
}
