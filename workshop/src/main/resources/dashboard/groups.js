import { badge, byId, count, readsTopic, setText, sync, totalLag } from "./dom.js";

function describe(member, group, killed) {
  if (member.starting) return "starting";
  if (killed) return "dead, not yet missed";
  if (member.partitions.length > 0) return `${member.partitions.length === 1 ? "partition" : "partitions"} ${member.partitions.join(" ")}`;
  if (member.otherTopics.length > 0) return `reads ${member.otherTopics.join(", ")}`;
  return group.state === "rebalancing" ? "waiting" : "idle: no partition";
}

function drawMembers(list, group, playground, act) {
  const ours = group.name === playground?.group ? playground : { players: [], killed: [] };
  const starting = ours.players
    .filter((player) => !group.members.some((member) => member.name === player.name))
    .map((player) => ({ name: player.name, starting: true, partitions: [], otherTopics: [] }));
  const playerOf = (member) => ours.players.find((player) => player.name === member.name);
  // A player keeps its row, and the focus in it, when the broker gives it an id.
  const members = [...group.members, ...starting];
  const keyOf = (member) => (playerOf(member) && members.findLast((each) => each.name === member.name) === member ? member.name : member.id);

  sync(list, members, keyOf, "member-row", (row, member, part) => {
    const player = playerOf(member);
    const killed = !player && ours.killed.includes(member.name);
    badge(part(".owner"), member.name);
    setText(part(".owns"), describe(member, group, killed));
    row.className = killed ? "killed" : member.partitions.length + member.otherTopics.length === 0 ? "idle" : "";
    part(".buttons").hidden = !player;
    part(".slow").ariaPressed = String(player?.slow ?? false);
    for (const action of player ? ["slow", "stop", "kill"] : []) {
      part(`.${action}`).ariaLabel = `${action} ${member.name}`;
      part(`.${action}`).onclick = () => act(action, member.name);
    }
  });
}

export function drawGroups({ groups, partitions }, chosen, playground, choose, act) {
  const rank = (group) => (group.members.length > 0 ? 0 : 2) + (readsTopic(group) ? 0 : 1);
  const sorted = groups.toSorted((one, other) => rank(one) - rank(other));

  sync(byId("groups"), sorted, (group) => group.name, "group-card", (card, group, part) => {
    card.classList.toggle("chosen", group === chosen);
    part(".choose").ariaPressed = String(group === chosen);
    part(".choose").onclick = () => choose(group.name);
    setText(part(".name"), group.name);
    part(".name").title = group.name;
    setText(part(".state"), group.state === "stable" ? group.protocol : group.state);
    part(".state").className = `state ${group.state}`;
    setText(part(".total"), Object.keys(group.committed).length > 0 ? `lag ${count(totalLag(group, partitions))}` : "");
    part(".members").classList.toggle("many", group.members.length > 8);
    drawMembers(part(".members"), group, playground, act);
  });
}
