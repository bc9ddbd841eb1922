import { byId, setText, standsWrong, syncSteadily } from "./dom.js";

export function drawGroups({ groups, topic }, chosenGroup, choose) {
  const readsOthers = ({ topics }) => topics.length > 0 && !topics.includes(topic);
  const sorted = groups.toSorted((one, other) => readsOthers(one) - readsOthers(other));
  const wanted = byId("find").value.trim().toLowerCase();

  syncSteadily(byId("groups"), sorted, (group) => group.name, "group-row", 8, (row, group, part) => {
    const size = group.members.length;
    row.hidden = !group.name.toLowerCase().includes(wanted);
    row.title = `${group.name}: ${group.summary}`;
    part(".choose").ariaPressed = String(group === chosenGroup);
    part(".choose").onclick = () => choose(group);
    setText(part(".name"), group.name);
    setText(part(".size"), size === 0 ? "" : size === 1 ? "1 member" : `${size} members`);
    setText(part(".total"), group.summary);
    part(".total").classList.toggle("known", group.lag !== null);
    part(".total").classList.toggle("wrong", group.places.some(standsWrong));
  });
}

byId("find").onkeydown = ({ key, target }) => {
  if (key !== "Enter") return;
  const wanted = target.value.trim().toLowerCase();
  const found = [...byId("groups").children].filter((row) => !row.inert && row.dataset.key.toLowerCase().includes(wanted));
  (found.find((row) => row.dataset.key.toLowerCase() === wanted) ?? found[0])?.querySelector(".choose").click();
};
