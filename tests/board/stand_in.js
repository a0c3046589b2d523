// Stands in for Jupyter: it gives the board its two models, and notes what the board reads of them.

export const read = new Set();
export const undeclared = new Set();
const proxies = new WeakMap();

/** The same value, except that each read of a field is held against the schema. */
function watched(value, schema) {
  if (value === null || typeof value !== "object") return value;
  if (!proxies.has(value)) proxies.set(value, new Proxy(value, (schema.properties ? fields : members)(schema)));
  return proxies.get(value);
}

function members(schema) {
  const each = schema.items ?? schema.additionalProperties;
  return { get: (target, key) => (Object.hasOwn(target, key) ? watched(target[key], each) : target[key]) };
}

function fields({ title, properties }) {
  const copying = new Set(); // {...pod} asks for each field's descriptor and then takes it, unused
  return {
    getOwnPropertyDescriptor: (target, key) => (copying.add(key), Reflect.getOwnPropertyDescriptor(target, key)),
    has: (target, key) => (key in properties || undeclared.add(`${title}.${key}`), key in target),
    get(target, key) {
      const path = `${title}.${String(key)}`;
      if (!Object.hasOwn(properties, key)) return void undeclared.add(path);
      if (!copying.delete(key) && key in target) {
        read.add(path);
        if (properties[key].enum) read.add(`${path}=${target[key]}`);
      }
      return watched(target[key], properties[key]);
    },
  };
}

/** From now on, the board that was loaded from js/ sees its frames through the schema. */
export async function watchFrames(schema) {
  const { prototype } = (await import("./js/frames.js")).Frames;
  const { follow } = prototype;
  prototype.follow = function (feed) {
    const hadNews = follow.call(this, feed);
    if (hadNews) this.current = watched(this.current, schema);
    return hadNews;
  };
}

class Model {
  comm_live = true;
  listeners = [];

  constructor(traits, schemas = {}) {
    Object.assign(this, { traits, schemas });
  }

  get(name) {
    if (!(name in this.traits)) throw new Error(`The widget has no trait ${name}`);
    return name in this.schemas ? watched(this.traits[name], this.schemas[name]) : this.traits[name];
  }

  on(_events, listener) {
    this.listeners.push(listener);
  }

  update(traits) {
    Object.assign(this.traits, traits);
    this.listeners.forEach((listener) => listener());
  }
}

/** Draws each step, a change to the board's traits and the feed's, and returns each page. */
export async function play(render, [first, ...steps], schemas) {
  const model = new Model(first.board, schemas);
  const feed = new Model(first.feed);
  model.widget_manager = { get_model: async () => feed };
  const el = document.createElement("div");
  el.className = "sl-display";
  document.body.replaceChildren(el);
  await render({ model, el });
  const pages = [el.outerHTML];
  for (const step of steps) {
    if (step.click) el.querySelector(step.click).click();
    model.update(step.board);
    feed.update(step.feed);
    await new Promise(requestAnimationFrame); // the board asked first, so it has drawn
    pages.push(el.outerHTML);
  }
  return pages;
}

/** As anywidget loads a widget's `_esm`. */
export function importText(source) {
  return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}
