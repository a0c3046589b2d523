// A puzzle: what the learner has chosen, and the drawer's pane. board/puzzle.py says what it is given.
import { h, prose } from "./dom.js";

const NO_NODES = new Map();

export class PuzzleSheet {
  view = null;
  chosen = new Set();
  /** Until the kernel replies, a second press would act on whatever comes next. */
  #isSent = false;
  #row = 0; // the group that a number key chooses in

  constructor(send) {
    this.send = send;
  }

  /** Returns whether it is another puzzle than before. */
  show(view) {
    const isNew = view?.turn !== this.view?.turn;
    const wasAnswered = view && String(view.choice) !== String(this.view?.choice);
    if (isNew || wasAnswered) [this.chosen, this.#row] = [new Set(view?.choice), 0];
    if (view && !view.isOpen) this.chosen = new Set(view.choice);
    [this.view, this.#isSent] = [view ?? null, false];
    return isNew;
  }

  get isOpen() {
    return Boolean(this.view?.isOpen);
  }

  get isComplete() {
    return this.view.groups.every(({ options }) => options.some(({ key }) => this.chosen.has(key)));
  }

  get isBusy() {
    return this.#isSent || Boolean(this.view.busy);
  }

  choose(key) {
    const index = this.view.groups.findIndex(({ options }) => options.some((option) => option.key === key));
    if (index < 0 || !this.isOpen || this.isBusy) return;
    const { options, multiple } = this.view.groups[index];
    const [keys, wasChosen] = [options.map((option) => option.key), this.chosen.has(key)];
    for (const other of multiple && key !== keys.at(-1) ? [key, keys.at(-1)] : keys) this.chosen.delete(other);
    if (!wasChosen || !multiple) this.chosen.add(key);
    this.#row = (index + 1) % this.view.groups.length;
  }

  chooseNumber(number) {
    this.choose(this.view.groups[this.#row].options[number - 1]?.key);
  }

  press(label) {
    if (this.isBusy) return;
    this.#isSent = true;
    this.send({ type: "puzzle", turn: this.view.turn, press: label, choice: [...this.chosen] });
  }

  /** For an option: whether it was chosen, and once the cluster has answered, whether rightly. */
  standingOf(key) {
    const [isChosen, grade] = [this.chosen.has(key), this.view.grade];
    if (!grade) return isChosen && "chosen";
    if (!grade.answer.includes(key)) return isChosen && "wrong";
    return isChosen || !this.chosen.size ? "right" : "missed";
  }

  /** By name, for the nodes that are options. */
  get nodes() {
    const group = this.view?.groups.find(({ multiple }) => multiple);
    return group ? new Map(group.options.map(({ key }) => [key, this.standingOf(key) || "free"])) : NO_NODES;
  }

  isAtRow(index) {
    return this.isOpen && this.view.groups.length > 1 && index === this.#row && !this.isComplete;
  }
}

const SIGNS = { right: "✓", missed: "✓", wrong: "✗" };
const WORDS = { right: "right", missed: "right, and you left it out", wrong: "your choice, and wrong" };
const NODE_WORDS = { chosen: "your choice", right: "✓ your choice", wrong: "✗ your choice", missed: "you left it out" };

export function nodeMark(standing, hasChosen) {
  return standing in NODE_WORDS && hasChosen && h("span.node-mark", { "data-standing": standing }, NODE_WORDS[standing]);
}

export function puzzlePane(sheet, hold, canStep) {
  const { ask, exhibits, groups, grade, task } = sheet.view;
  return h(
    "section.puzzle",
    { "aria-label": "Puzzle", "data-rows": groups.length > 1 },
    h(
      "div.puzzle-body",
      null,
      h("div", { key: "grade", role: "status" }, grade && gradeBox(grade)),
      h("div.puzzle-ask", null, prose(ask)),
      task && h("div.note", null, prose(task)),
      h(
        "div.puzzle-parts",
        null,
        exhibits.length > 0 && h("div.exhibits", null, exhibits.map(({ title, yaml }) => h("figure", null, h("figcaption", null, title), yamlBlock(yaml)))),
        h("div.option-groups", null, groups.map((group, index) => optionGroup(sheet, group, index))),
      ),
    ),
    footer(sheet, hold, canStep),
  );
}

function yamlBlock(text) {
  return h("pre.yaml", null, text.split("\n").map((line) => h(line.startsWith("#") ? "span.quiet" : "span", null, `${line}\n`)));
}

function optionGroup(sheet, { title, facts, multiple, options }, index) {
  const notes = sheet.view.grade?.notes ?? {};
  const note = (key) => notes[key] && h("span.option-note", null, prose(notes[key]));
  const button = ({ key, words }, number) => {
    const standing = sheet.standingOf(key);
    return h(
      "button.choice",
      {
        key,
        title: WORDS[standing],
        "data-choice": key,
        "data-standing": standing,
        "aria-pressed": String(sheet.chosen.has(key)),
        "aria-disabled": !sheet.isOpen && "true",
      },
      h("kbd", { "aria-hidden": !(standing in SIGNS) && "true", "aria-label": WORDS[standing] }, SIGNS[standing] ?? number + 1),
      h("span", null, prose(words), !facts && !multiple && note(key)),
    );
  };
  return h(
    "div.option-group",
    { key: index, role: "group", "aria-label": title || "Options", "data-multiple": multiple, "data-current": sheet.isAtRow(index) },
    title && h(facts ? "b" : "div.quiet", null, title),
    facts && h("div.facts", null, yamlBlock(facts), options.map(({ key }) => note(key))),
    h("div.choices", null, options.map(button)),
  );
}

function gradeBox({ right, heading, seen, mistake, lines, lesson }) {
  return h(
    "div.grade",
    { "data-right": right },
    h("div", null, h("b", null, heading), " ", prose(seen)),
    mistake && h("div.quiet", null, prose(mistake)),
    h("div", null, prose(lines[0])),
    h("div", null, h("b", null, prose(lines[1])), " ", h("a", { href: lesson.link, "data-lesson": true }, lesson.title)),
  );
}

function footer(sheet, hold, canStep) {
  const { buttons, busy, remark, grade } = sheet.view;
  const button = ({ label, needsAnswer }, index) => {
    const isOff = hold || sheet.isBusy || (needsAnswer && !sheet.isComplete);
    return h(index ? "button.button" : "button.button.main", { key: index, "data-press": label, "aria-disabled": Boolean(isOff) && "true" }, label);
  };
  const replay = grade && !sheet.view.busy && [
    canStep && h("button.button", { key: "step", "data-action": "puzzle-decision" }, "Step through the decision"),
    h("button.button", { key: "replay", "data-action": "puzzle-replay" }, "Replay"),
  ];
  return h("div.puzzle-footer", null, buttons.map(button), replay, h("span.quiet", { role: "status" }, prose(busy ? `${busy}…` : hold || remark)));
}
