// Our own kinds of output: a card, and what `board()` leaves in its cell.

const BOARD = "application/vnd.schedlab.board+json";
const CARD = "application/vnd.schedlab.card+json";
const BEFORE_WIDGETS = -20;

export function addRenderers(notebook, Widget) {
  class CardOutput extends Widget {
    async renderModel({ data }) {
      const { name, html } = data[CARD];
      this.#forget();
      this.node.replaceChildren(document.createElement("div"));
      this.card = notebook.card(this.node.firstChild, name, html);
      let wasSeen = false;
      this.sight = new IntersectionObserver((entries) => {
        if (entries.at(-1).isIntersecting) wasSeen = true;
        else if (wasSeen) notebook.cardLeftSight(name);
      });
      this.sight.observe(this.node);
    }

    #forget() {
      notebook.forgetCard(this.card);
      this.sight?.disconnect();
    }

    dispose() {
      this.#forget();
      super.dispose();
    }
  }

  class BoardOutput extends Widget {
    async renderModel({ data }) {
      if (!data["image/png"]) return this.node.replaceChildren();
      const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
      const button = make("button", { className: "sl-snapshot", onclick: () => notebook.dispatchEvent(new Event("show")) });
      button.append(
        make("img", { src: `data:image/png;base64,${data["image/png"]}`, alt: data["text/plain"] }),
        make("span", { textContent: "The cluster when this cell ran. The live board is beside the notebook." }),
      );
      this.node.replaceChildren(button);
    }
  }

  const { rendermime } = notebook.panel.content;
  // A card holds HTML, so a notebook that is not trusted shows its plain text instead.
  rendermime.addFactory({ safe: false, mimeTypes: [CARD], createRenderer: () => new CardOutput() }, BEFORE_WIDGETS);
  rendermime.addFactory({ safe: true, mimeTypes: [BOARD], createRenderer: () => new BoardOutput() }, BEFORE_WIDGETS);
}
