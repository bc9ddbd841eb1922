import { ask } from "./address.js";
import { byId, count, setText } from "./dom.js";

const SETTINGS = ["rate", "protocol", "strategy"];

let queue = Promise.resolve();
let sent = 0;
let answered = 0;
let refused = { text: "", until: 0 };

export const actionsSoFar = () => answered;
export const refusal = () => (Date.now() < refused.until ? refused.text : "");

/** One at a time, so that quick changes arrive in the order in which they were made. */
export function act(action, value = "") {
  sent++;
  queue = queue.then(async () => {
    const answer = await ask(`do/${action}?${encodeURIComponent(value)}`, "POST");
    if (answer.refusal) refused = { text: answer.refusal, until: Date.now() + 4000 };
    answered++;
  });
}

/** A member without a partition adds nothing. */
function capacity({ players, topic }, group) {
  const works = ({ name }) => group.members.some((member) => member.name === name && member.topics.includes(topic));
  return players.filter((player) => player.state === "RUNNING" && works(player)).reduce((sum, each) => sum + each.perSecond, 0);
}

/** `actionsBefore` were answered when this state was asked for. It does not know of any later one. */
export function drawPlayground(playground, groups, actionsBefore) {
  byId("controls").hidden = byId("counters").hidden = byId("news").hidden = !playground;
  if (!playground) return;
  for (const name of ["handled", "repeated", "lost"]) {
    setText(byId(name), count(playground[name]));
    byId(name).classList.toggle("some", playground[name] > 0);
  }
  for (const name of actionsBefore === sent ? SETTINGS : []) {
    const control = byId(name);
    const value = String(playground[name]);
    if (control.dataset.inForce !== value) control.classList.remove("typing");
    control.dataset.inForce = value;
    if (control.value !== value && !control.classList.contains("typing")) control.value = value;
  }
  const group = groups.find((each) => each.name === playground.group);
  const most = group?.state === "stable" || group?.state === "empty" ? capacity(playground, group) : undefined;
  setText(byId("capacity"), `capacity ${most ?? "…"}`);
  byId("capacity").classList.toggle("short", most < playground.rate);
  setText(byId("news"), playground.news);
}

for (const name of ["add", "partition"]) byId(name).onclick = () => act(name);
for (const name of SETTINGS) {
  byId(name).onchange = ({ target }) => {
    target.classList.remove("typing");
    act(name, target.value);
  };
}
byId("rate").oninput = ({ target }) => target.classList.add("typing");
byId("rate").onblur = ({ target }) => target.classList.remove("typing");
