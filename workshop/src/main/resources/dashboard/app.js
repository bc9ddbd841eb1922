import { ask, choose, chosen } from "./address.js";
import { byId, setText, sync } from "./dom.js";
import { drawGroups } from "./groups.js";
import { drawHistory } from "./history.js";
import { drawMembers } from "./members.js";
import { drawPartitions } from "./partitions.js";
import { actionsSoFar, drawPlayground, refusal } from "./playground.js";

const PAUSE_MS = 200;

let groups = [];

/** Of these groups, one with members if there is one. */
const liveliest = (some) => some.find((group) => group.members.length > 0) ?? some[0];

function chooseTopic(topic) {
  const readers = groups.filter((group) => group.topics.includes(topic));
  choose("topic", topic);
  if (!readers.some((group) => group.name === chosen("group"))) choose("group", liveliest(readers)?.name ?? "");
}

function chooseGroup({ name, topics }) {
  choose("group", name);
  if (topics.length > 0 && !topics.includes(chosen("topic"))) choose("topic", topics[0]);
}

/** The page chooses only what nobody has chosen yet, and then stays there. */
function chooseAtFirst({ topic, topics }, playground) {
  if (!topic) {
    const busiest = groups.toSorted((one, other) => other.members.length - one.members.length);
    const read = busiest.flatMap((group) => group.topics).find((name) => topics.includes(name));
    if (playground) choose("group", playground.group);
    choose("topic", playground?.topic ?? read ?? topics[0] ?? "");
  } else if (!chosen("group")) {
    chooseTopic(topic);
  }
}

function draw(view, playground) {
  const { picture } = view;
  const group = groups.find((each) => each.name === chosen("group"));
  const players = playground && chosen("group") === playground.group ? playground.players : [];
  const topics = [...new Set([...picture.topics, picture.topic])].filter(Boolean).sort();

  sync(byId("topic"), topics, (name) => name, "option", (option, name) => setText(option, name));
  if (byId("topic").value !== picture.topic) byId("topic").value = picture.topic;
  setText(byId("broker"), view.broker);
  drawPartitions(picture, group, players);
  drawMembers(group, players);
  drawGroups(picture, group, chooseGroup);
  drawHistory(view, group);
}

const question = () => `state?${new URLSearchParams({ topic: chosen("topic"), group: chosen("group") })}`;

async function refresh() {
  const asked = question();
  const actions = actionsSoFar();
  const answer = await ask(asked);
  setTimeout(refresh, PAUSE_MS);
  const { view, playground } = JSON.parse(answer.text ?? "{}");
  const trouble = answer.refusal ?? view.trouble;
  document.body.classList.toggle("stale", Boolean(trouble));
  setText(byId("trouble"), trouble || refusal());
  if (!view) return;

  groups = view.picture.groups;
  if (asked === question()) chooseAtFirst(view.picture, playground);
  // An answer about an earlier choice is not drawn.
  if (asked === question()) draw(view, playground);
  drawPlayground(playground, groups, actions);
  document.body.classList.remove("unopened");
}

byId("topic").onchange = (event) => chooseTopic(event.target.value);
refresh();
