// A lab's page: its predictions, and the buttons that play something on the board.
import { Follower, isBefore } from "./following.js";
import { progressOf, record, saveProgress } from "./progress.js";
import { Stage } from "./stage.js";

const main = document.querySelector("main");
const beside = document.querySelector(".beside");
const fold = beside.querySelector(".fold");
const { lab } = main.dataset;
const stage = new Stage(beside.querySelector(".board"));
const all = (attribute, value) => [...main.querySelectorAll(`[data-${attribute}="${CSS.escape(value)}"]`)];
const unfold = () => fold.setAttribute("aria-expanded", "true");

function choose(card, key) {
  for (const option of card.querySelectorAll("[data-option]")) option.ariaPressed = option.dataset.option === key;
  card.querySelector("[data-run]").ariaDisabled = null;
}

/** `choice` is empty if the reader made none. */
function reveal(card, choice) {
  const name = card.dataset.question;
  choose(card, choice);
  card.toggleAttribute("data-answered", true);
  for (const option of card.querySelectorAll("[data-option]")) option.ariaDisabled = "true";
  for (const part of all("after", name)) part.hidden = false;
  for (const notice of all("until", name)) notice.hidden = true;
  for (const told of all("verdict", name).flatMap((verdict) => [...verdict.querySelectorAll("[data-if-chosen]")])) told.hidden = told.dataset.ifChosen !== choice;
  const label = card.querySelector("[aria-pressed=true] > b")?.textContent;
  card.querySelector(".sl-remark").textContent = `${label ? `You predicted (${label}).` : "You made no prediction."} The answer is below.`;
}

function answer(card, choice) {
  record(lab, "predictions", card.dataset.question, { choice, right: choice === card.dataset.answer });
  reveal(card, choice);
  card.focus({ preventScroll: true }); // its buttons have gone
  const [verdict] = all("verdict", card.dataset.question);
  const marker = verdict?.querySelector("[data-cue]");
  verdict?.querySelector(".shown:not([hidden])")?.scrollIntoView({ block: "nearest" });
  unfold();
  if (marker) follower.hold(JSON.parse(marker.dataset.cue), card, marker);
}

/** Plays the answer or the step that `pressed` is in, or only one of its trials. */
async function play(pressed) {
  const part = pressed.closest("details, li");
  const [button, result] = [part.querySelector("[data-play]"), part.querySelector("[data-played]")];
  result.hidden = false;
  record(lab, "played", result.dataset.played, true);
  unfold();
  await follower.hold(JSON.parse(button.dataset.play), button, button, true);
  if (pressed === button) result.lastElementChild?.scrollIntoView({ block: "nearest" });
  else stage.board.replayTrial(Number(pressed.dataset.replay));
}

function forget() {
  saveProgress(lab, {});
  scrollTo(0, 0);
  location.replace(location.pathname);
}

function goToQuestionAbove(button) {
  const open = [...main.querySelectorAll("[data-question]:not([data-answered])")];
  open.findLast((card) => !card.closest("[hidden]") && isBefore(card, button))?.focus();
}

main.addEventListener("click", ({ target }) => {
  const [button, card] = [target.closest("button"), target.closest("[data-question]")];
  if (!button || button.ariaDisabled) return;
  const is = (name) => name in button.dataset;
  if (is("option")) choose(card, button.dataset.option);
  else if (is("run")) answer(card, card.querySelector("[aria-pressed=true]").dataset.option);
  else if (is("skip")) answer(card, "");
  else if (is("play") || is("replay")) play(button);
  else if (is("forget")) forget();
  else if (is("find")) goToQuestionAbove(button);
});
fold.onclick = () => fold.setAttribute("aria-expanded", fold.ariaExpanded === "false");
stage.listenForKeys(unfold);

const { predictions, played } = progressOf(lab);
for (const [name, { choice }] of Object.entries(predictions)) for (const card of all("question", name)) reveal(card, choice);
for (const name of Object.keys(played)) for (const result of all("played", name)) result.hidden = false;
if (location.hash) document.querySelector(":target")?.scrollIntoView(); // what was revealed has moved it
const follower = new Follower(main, stage, beside);
