// Has every recording seen through its schema, and notes what the board reads of it.
async (schema) => {
  const [read, undeclared, proxies] = [new Set(), new Set(), new WeakMap()];
  window.contract = () => ({ read: [...read], undeclared: [...undeclared] });

  /** The same value, except that each read of a field is held against the schema. */
  function watched(value, shape) {
    if (value === null || typeof value !== "object") return value;
    shape = shape.anyOf?.[0] ?? shape;
    if (!proxies.has(value)) proxies.set(value, new Proxy(value, (shape.properties ? fields : members)(shape)));
    proxies.set(proxies.get(value), proxies.get(value));
    return proxies.get(value);
  }

  function members(shape) {
    const each = shape.items ?? shape.additionalProperties;
    return { get: (target, key) => (Object.hasOwn(target, key) ? watched(target[key], each) : target[key]) };
  }

  function fields({ title, properties }) {
    const copying = new Set(); // {...pod} asks for each field's descriptor and then takes it, unused
    return {
      getOwnPropertyDescriptor: (target, key) => (copying.add(key), Reflect.getOwnPropertyDescriptor(target, key)),
      has: (target, key) => (key in properties || undeclared.add(`${title}.${key}`), key in target),
      get(target, key) {
        if (key === "toJSON") return undefined;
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

  const { prototype } = (await import("./js/board.js")).BoardView;
  const { receive } = prototype;
  prototype.receive = function (message) {
    receive.call(this, message.recording ? { ...message, recording: watched(message.recording, schema) } : message);
  };
}
