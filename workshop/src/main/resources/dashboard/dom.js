// Everything from the cluster reaches the page through setText, so it stays text.

export const byId = (id) => document.getElementById(id);
export const count = (number) => number.toLocaleString("en");

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes the children of a list match the items. Elements are kept, so keyboard focus is too. */
export function sync(list, items, keyOf, template, update) {
  const old = new Map([...list.children].map((child) => [child.dataset.key, child]));
  const keys = new Set(items.map((item) => String(keyOf(item))));
  for (const [key, child] of old) if (!keys.has(key)) child.remove();

  items.forEach((item, index) => {
    const key = String(keyOf(item));
    const element = old.get(key) ?? byId(template).content.firstElementChild.cloneNode(true);
    element.dataset.key = key;
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
    update(element, item, (selector) => element.querySelector(selector));
  });
}

/** A member's name, in the colour that it has everywhere. */
export function badge(element, name) {
  const hash = [...(name ?? "")].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0);
  setText(element, name ?? "nobody");
  element.title = name ?? "";
  element.className = name === undefined ? "owner nobody" : `owner hue-${hash % 8}`;
}

/** Undefined where the group has no commit. */
export function lagOf(group, partition) {
  const commit = group?.committed[partition.number];
  return commit === undefined ? undefined : Math.max(0, partition.end - Math.max(commit, partition.first));
}

export const totalLag = (group, partitions) => partitions.reduce((sum, each) => sum + (lagOf(group, each) ?? 0), 0);

export const readsTopic = (group) =>
  Object.keys(group.committed).length > 0 || group.members.some((member) => member.partitions.length > 0);
