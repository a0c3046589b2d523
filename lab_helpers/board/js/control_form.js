// Describes the control panel's elements. controls.js puts them on the page, and fills the fields.
import { h, prose } from "./dom.js";

const OUTCOME_SIGNS = { busy: "…", done: "✓", refused: "✗" };
const CHANGE_SIGNS = { same: " ", removed: "−", added: "+", gap: "⋯" };

/** `page` has the panel's `id`, `blocked`, and the seconds `elapsed` since the preview came. */
export function drawPanel({ tabs, form }, page) {
  const tab = (title) => {
    const isOpen = title === form.control;
    const state = { role: "tab", "aria-selected": String(isOpen), tabindex: isOpen ? "0" : "-1" };
    return button("button.control-tab", { key: title, "data-tab": title, ...state }, page, title);
  };
  const attributes = { role: "tabpanel", tabindex: "-1", "aria-label": form.control };
  return h(
    "div.control-panel",
    null,
    h("div.control-tabs", { role: "tablist", "aria-label": "Controls" }, tabs.map(tab)),
    h(
      "div.form",
      { key: form.control, "data-control": form.control, ...attributes },
      form.builder ? builder(form, page) : simple(form, page),
    ),
    h("div.control-blocked", { role: "status" }, page.blocked && h("span", null, page.blocked)),
  );
}

function simple(form, page) {
  return [
    fields([form.aim ?? [], form.fields].flat(), page),
    form.picks && picks(form.picks, page),
    actions(form, page),
    preview(form, page),
    outcome(form),
  ];
}

function builder(form, page) {
  const { rules, nextId, difference } = form.builder;
  const isEdited = rules.some(({ state }) => state !== "same");
  const advice = rules.length > 0 && h("p.builder-advice", null, "Choose a rule to edit it.");
  return h(
    "div.builder",
    null,
    h(
      "div.builder-rules",
      null,
      field(form.aim, page),
      edit("add", nextId, {}, page, "+ Add rule"),
      h("ul.rule-list", { "aria-label": "Rules" }, rules.map((each) => rule(each, page))),
    ),
    h(
      "div.builder-edit",
      null,
      form.fields.length ? fields(form.fields, page) : advice,
      preview(form, page),
    ),
    h(
      "div.builder-result",
      null,
      h(
        "div.difference",
        { role: "group", "aria-label": "Difference", tabindex: "0" },
        difference.length ? difference.map(line) : h("p.builder-advice", null, "No change yet."),
      ),
      outcome(form),
      actions(form, page, edit("discard", "yes", { off: !isEdited }, page, "Discard")),
    ),
  );
}

function rule({ id, text, state, open }, page) {
  const [name, verb, sign] =
    state === "removed" ? ["restore", "Put back", "↩"] : ["remove", "Remove", "×"];
  return h(
    "li.rule",
    { key: id, "data-state": state },
    edit("rule", id, { key: "text", title: text, "aria-pressed": String(open) }, page, text),
    edit(name, id, { key: "remove", title: verb, "aria-label": `${verb} ${text}` }, page, sign),
  );
}

function line({ change, text }) {
  const short = text.replace("DuringSchedulingIgnoredDuringExecution", "During…");
  const sign = h("b", null, CHANGE_SIGNS[change]);
  return h("div", { "data-change": change, title: text.trim() }, sign, h("span", null, short));
}

function fields(list, page) {
  return h("div.fields", null, list.map((each) => field(each, page)));
}

function field({ name, label, kind, value, options, hint, enabled }, page) {
  if (kind === "button") {
    const attributes = { key: name, off: !enabled, title: label, "aria-label": label };
    return edit(name, value, attributes, page, hint);
  }
  const id = `${page.id}-${name.replace(/\W/g, "-")}`;
  const common = { id, "data-field": name, disabled: !enabled };
  const listed = options.map(({ value, text }) => h("option", { key: value, value }, text));
  const list = kind === "text" && options.length > 0 && `${id}-list`;
  const typing = { type: kind, list, placeholder: hint, autocomplete: "off", spellcheck: "false" };
  return h(
    "div.field",
    { key: name, "data-name": name },
    h("label", { for: id }, label),
    kind === "choice" ? h("select", common, listed) : h("input", { ...common, ...typing }),
    list && h("datalist", { id: list }, listed),
  );
}

function picks(list, page) {
  const pick = ({ value, text }) =>
    edit("pick", value, { key: value, title: "Copy into the fields" }, page, text);
  const lead = h("span", null, list.length ? "It has" : "It has none of its own.");
  return h("div.picks", null, lead, list.map(pick));
}

function actions(form, page, extra) {
  const action = ({ button: title, command: text, ready, harms }, index) => {
    const tone = index ? "plain" : harms ? "danger" : "main";
    return h(
      "div.action",
      { key: title },
      button("button", { "data-action": title, "data-tone": tone, off: !ready }, page, title),
      extra,
      h("pre", { "data-ready": String(ready) }, h("code", null, command(text))),
    );
  };
  return h("div.actions", null, form.actions.map(action));
}

/** Flags stand out, and no line breaks inside one. No character changes, so a copy is exact. */
function command(text) {
  const parts = text.split(/((?<= )--?[a-z][\w=-]*(?= |$))/);
  return parts.map((part, index) => (index % 2 ? h("span.flag", null, part) : part));
}

function preview(form, { elapsed }) {
  const left = (seconds) => ` ${Math.max(0, Math.ceil(seconds - elapsed))} s.`;
  const lines = form.preview.map(({ tone, text, seconds }) =>
    h("p", { "data-tone": tone }, prose(text), seconds !== undefined && left(seconds)),
  );
  return h("div.preview", null, lines);
}

function outcome({ outcome }) {
  const { tone, text } = outcome ?? {};
  const said = outcome && [`${OUTCOME_SIGNS[tone]} `, prose(text)];
  return h("div.outcome", { role: "status", "data-tone": tone }, said);
}

/** A button that sends an edit, as a field does. */
function edit(name, value, attributes, page, text) {
  return button("button.edit", { key: name, "data-field": name, value, ...attributes }, page, text);
}

/** Never `disabled`, which would take the focus away. */
function button(selector, { off, ...attributes }, { blocked }, text) {
  const state = { type: "button", "aria-disabled": String(Boolean(off || blocked)) };
  return h(selector, { ...attributes, ...state }, text);
}
