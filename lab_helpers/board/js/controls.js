// The control panel: draws a PanelView (controls/contract.py), and sends back what the user does.
// Messages and views take time, so the page may be ahead of the view that it last got.
import { patch } from "./dom.js";
import { drawPanel } from "./control_form.js";

let panelsMade = 0;

export class Controls {
  #element;
  #send;
  #id = `sl-controls-${++panelsMade}`;
  #sender = Math.random().toString(36).slice(2);
  #view = null;
  #previewAt = 0; // when its seconds began to count down
  #blocked = "";
  #sent = 0;
  #unheard = []; // the messages that no view reflects yet
  #click = null; // one that waits for the command that belongs to what was just typed
  #tick = 0;

  constructor(element, send) {
    this.#element = element;
    this.#send = send;
    element.addEventListener("input", (event) => this.#typed(event.target));
    element.addEventListener("click", (event) => this.#clicked(event));
    element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** `blocked` is "", or a sentence that says why the buttons are off. */
  show(view, blocked = "") {
    const isNewPanel = view?.panel !== this.#view?.panel;
    const heardBy = (each) => each?.heard[this.#sender] ?? 0;
    if (!isNewPanel && heardBy(view) < heardBy(this.#view)) view = this.#view; // it was overtaken
    const previewOf = (each) => JSON.stringify(each?.form?.preview);
    if (previewOf(view) !== previewOf(this.#view)) this.#previewAt = performance.now();
    const heard = isNewPanel ? Infinity : heardBy(view);
    const isBack = this.#blocked && !blocked;
    this.#unheard = this.#unheard.filter((message) => message.number > heard);
    if (isNewPanel || blocked) this.#click = null;
    this.#view = view;
    this.#blocked = blocked;
    // A lost connection may have dropped them. An edit can come twice, but a press must not.
    if (isBack) this.#unheard.splice(0).forEach((m) => m.type !== "press" && this.#post(m));
    this.#draw();
    if (this.#click && !this.#unheard.length) this.#press(this.#click);
  }

  #post(message) {
    const stamp = { panel: this.#view.panel, sender: this.#sender, number: ++this.#sent };
    const whole = { control: this.#view.form.control, ...message, ...stamp };
    this.#click = null;
    this.#unheard.push(whole);
    this.#send(whole);
  }

  #typed({ dataset, value }) {
    if (dataset.field) this.#post({ type: "edit", field: dataset.field, value });
  }

  #clicked(event) {
    const button = event.target.closest("button");
    // By the second half of a double click, something else may be under the pointer.
    if (!button || button.getAttribute("aria-disabled") === "true" || event.detail > 1) return;
    const { tab, field, action } = button.dataset;
    const { control, target } = this.#view.form;
    if (tab) this.#post({ type: "open", control: tab });
    else if (field) this.#post({ type: "edit", field, value: button.value });
    else if (action) this.#press({ control, button: action, target });
  }

  #press(click) {
    const unheard = (test) => this.#unheard.some(test);
    if (unheard((message) => message.type === "press" && message.button === click.button)) return;
    if (this.#unheard.length) {
      // If the list already shows a new target, that is the one meant.
      const isNewTarget = unheard((message) => message.field === "target");
      this.#click = { ...click, target: isNewTarget ? null : click.target };
      return;
    }
    this.#click = null;
    const { form, turn } = this.#view;
    const action = form.actions.find(({ button }) => button === click.button);
    if (form.control !== click.control || !action?.ready) return;
    const { button, command } = action;
    this.#post({ type: "press", button, command, target: click.target ?? form.target, turn });
  }

  #key(event) {
    const { target, key } = event;
    if (key === "Enter" && event.repeat) return event.preventDefault();
    if (!target.dataset.tab) return;
    const tabs = [...target.parentElement.children];
    const at = tabs.indexOf(target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const tab = tabs.at(to % tabs.length);
    tab.focus();
    tab.click();
  }

  #draw() {
    const form = this.#view?.form;
    const focused = this.#element.contains(document.activeElement) && document.activeElement;
    const elapsed = (performance.now() - this.#previewAt) / 1000;
    const page = { id: this.#id, blocked: this.#blocked, elapsed };
    patch(this.#element, form ? [drawPanel(this.#view, page)] : []);
    clearTimeout(this.#tick);
    if (!form) return;
    this.#fill(form);
    // What had the focus may have been moved, or removed by its own click.
    if (focused && document.activeElement !== focused) {
      const heir = focused.isConnected ? focused : this.#element.querySelector("[role=tabpanel]");
      heir.focus({ preventScroll: true });
    }
    if (form.preview.some((line) => line.seconds > elapsed)) {
      this.#tick = setTimeout(() => this.#draw(), 500);
    }
  }

  /** A field keeps what was typed into it until a view has heard of that. */
  #fill(form) {
    const ahead = this.#unheard.filter(({ control }) => control === form.control);
    const fields = [form.aim ?? [], form.fields].flat();
    for (const input of this.#element.querySelectorAll("input, select")) {
      const name = input.dataset.field;
      const typed = ahead.findLast((message) => message.field === name);
      const { value } = typed ?? fields.find((field) => field.name === name);
      if (input.value !== value) input.value = value;
    }
  }
}
