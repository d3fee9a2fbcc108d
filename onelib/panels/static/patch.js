// Brings the page into line with new markup.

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
