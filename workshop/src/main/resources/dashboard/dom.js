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

/** A pointer that has rested for longer was left there, and aims at nothing. */
const AIM_MS = 10000;
let pointedAt = 0;
document.onpointermove = document.onpointerdown = () => (pointedAt = Date.now());

/**
 * Like sync, but no row moves while the pointer is on the list, so a click hits what it was aimed at.
 * Until the pointer leaves, a row that has gone keeps its place, and a new one goes last.
 * A list of more than `few` rows gets the class "many".
 */
export function syncSteadily(list, items, keyOf, template, few, update) {
  const isHeld = list.matches(":hover") && Date.now() - pointedAt < AIM_MS;
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  const kept = isHeld ? [...list.children].map((row) => row.dataset.key) : [];
  if (!isHeld) list.classList.toggle("many", items.length > few);
  sync(list, [...new Set([...kept, ...byKey.keys()])], (key) => key, template, (row, key, part) => {
    row.inert = !byKey.has(key);
    if (byKey.has(key)) update(row, byKey.get(key), part);
  });
}

/** A member's label, in the colour that it has everywhere. */
export function badge(element, member, isDead) {
  const hash = [...member.label].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0);
  setText(element, member.label);
  element.title = member.name;
  element.className = isDead ? "owner dead" : `owner hue-${hash % 8}`;
}

export const playerOf = (member, players) => players.find((player) => player.name === member?.name);

export const standsWrong = (place) => place?.standing === "BEYOND_END" || place?.standing === "PASSED_BY_RETENTION";
