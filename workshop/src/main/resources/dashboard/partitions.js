import { badge, byId, count, playerOf, setText, standsWrong, sync } from "./dom.js";

/** Where an offset lies on its strip. The scale is logarithmic from the end, so that a lag of 3 shows in a long log. */
function along(offset, { first, end }) {
  if (offset === undefined || end === first) return "0%";
  const behind = end - Math.min(end, Math.max(first, offset));
  return `${100 * (1 - Math.log1p(behind / 8) / Math.log1p((end - first) / 8))}%`;
}

function describe(place, position) {
  if (!place) return "";
  const commit = place.commit === null ? "no commit" : `commit ${count(place.commit)}`;
  if (place.standing === "UNKNOWN") return "commit unknown";
  if (place.standing === "BEYOND_END") return `${commit} is beyond the end`;
  if (place.standing === "PASSED_BY_RETENTION") return `retention passed ${commit}`;
  return position === undefined ? commit : `${commit} · position ${count(position)}`;
}

function drawOwner(element, group, owners, players) {
  if (owners.length === 1) return badge(element, owners[0], playerOf(owners[0], players)?.state === "DEAD");
  // A classic group tells no owners while it rebalances, although members may keep their partitions.
  const none = !group ? "–" : group.state === "unknown" || group.state === "rebalancing" ? "?" : "nobody";
  setText(element, owners.length > 1 ? `${owners.length} members` : none);
  element.title = owners.map((owner) => owner.label).join(", ");
  element.className = owners.length > 1 ? "owner hue-0" : "owner nobody";
}

export function drawPartitions({ partitions, groups, topicNote }, group, players) {
  const list = byId("partitions");
  const size = partitions.length;
  list.className = size > 16 ? "dense" : size > 8 ? "compact lines" : size > 5 ? "compact" : "";
  const others = groups.filter((other) => other !== group && other.places.some((place) => place.lag !== null));
  byId("others-legend").hidden = others.length === 0;
  byId("polled-legend").hidden = players.length === 0;
  setText(byId("topic-note"), topicNote);

  sync(list, [...partitions.entries()], ([, partition]) => partition.number, "partition-row", (row, [index, partition], part) => {
    const place = group?.places[index];
    const owners = group?.members.filter((member) => place.ownerIds.includes(member.id)) ?? [];
    const position = playerOf(owners[0], players)?.holding.positions[partition.number];
    const isInLog = place?.standing === "IN_LOG";
    const words = partition.note || describe(place, position);

    row.classList.toggle("unplaced", !isInLog);
    row.classList.toggle("wrong", Boolean(partition.note) || standsWrong(place));
    setText(part(".number"), String(partition.number));
    drawOwner(part(".owner"), group, owners, players);
    setText(part(".first"), partition.note ? "" : count(partition.first));
    setText(part(".end"), partition.note ? "" : `end ${count(partition.end)}`);
    setText(part(".places"), size > 8 ? partition.note || describe(place) : words);
    part(".done").style.width = along(isInLog ? place.commit : undefined, partition);
    part(".polled").style.width = along(position, partition);
    setText(part(".lag b"), isInLog ? count(place.lag) : "–");

    const records = partition.newest.map((record) => `${record.offset}  ${record.key ?? "null"}  ${record.value ?? "null"}`);
    setText(part(".newest"), records.join("\n"));
    part(".strip").title = [words, ...records].join("\n");

    const here = others.filter((other) => other.places[index].lag !== null);
    sync(part(".ticks"), here, (other) => other.name, "tick", (tick, other) => {
      const { commit, lag } = other.places[index];
      tick.style.left = along(commit, partition);
      tick.title = `${other.name}: commit ${count(commit)}, lag ${count(lag)}`;
    });
  });
}
