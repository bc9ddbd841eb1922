import { chosen } from "./address.js";
import { badge, byId, playerOf, setText, syncSteadily } from "./dom.js";
import { act } from "./playground.js";

const NOT_RUNNING = { RESTARTING: "restarting", STOPPING: "stopping", STOPPED: "stopped", DEAD: "dead, not yet missed" };

const isGone = (player) => player.state === "STOPPED" || player.state === "DEAD";

function describe({ id, partitions, topics }, player, group, isShort) {
  if (player && player.state !== "RUNNING") return NOT_RUNNING[player.state];
  if (!id) return "starting";
  if (partitions.length > 0) return (isShort ? "" : partitions.length === 1 ? "partition " : "partitions ") + partitions.join(" ");
  if (topics.length > 0) return `reads ${topics.join(", ")}`;
  if (group.state === "rebalancing") return "waiting";
  return isShort ? "idle" : "idle: no partition";
}

function heading(group) {
  if (!group) return chosen("group") && "no such group";
  return group.state === "stable" ? group.protocol : group.state === "unknown" ? group.summary : group.state;
}

export function drawMembers(group, players) {
  const list = byId("members");
  const joined = group?.members ?? [];
  const outside = players
    .filter((player) => !isGone(player) && !joined.some((member) => member.name === player.name))
    .map(({ name }) => ({ name, label: name, partitions: [], topics: [] }));
  const members = [...joined, ...outside].sort((one, other) => one.label.localeCompare(other.label, "en", { numeric: true }));

  if (list.dataset.group !== chosen("group")) list.replaceChildren();
  list.dataset.group = chosen("group");
  setText(byId("members-of"), chosen("group") && `of ${chosen("group")}`);
  setText(byId("state"), heading(group));
  byId("state").className = group?.state ?? "";
  // By label, so that a player keeps its row, and the focus in it, when the broker gives it an id.
  syncSteadily(list, members, (member) => member.label, "member-row", 8, (row, member, part) => {
    const player = playerOf(member, players);
    const isHere = Boolean(player) && !isGone(player);
    badge(part(".owner"), member, player?.state === "DEAD");
    setText(part(".owns"), describe(member, player, group, list.classList.contains("many")));
    setText(part(".holds"), isHere ? `${player.holding.inHand} in hand, ${player.holding.uncommitted} to commit` : "");
    row.title = describe(member, player, group, false);
    row.classList.toggle("idle", member.topics.length === 0);
    part(".buttons").hidden = !isHere;
    part(".slow").ariaPressed = String(player?.slow ?? false);
    for (const action of isHere ? ["slow", "stop", "kill"] : []) {
      const button = part(`.${action}`);
      button.ariaLabel = `${action} ${member.name}`;
      button.disabled = player.state !== "RUNNING";
      button.onclick = () => act(action, member.name);
    }
  });
}
