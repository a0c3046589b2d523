// A browser that blocks cookies throws on any use of its storage. Then answers last as long as the page.
try {
  localStorage.getItem("");
} catch {
  const kept = new Map();
  const value = { getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text) };
  Object.defineProperty(window, "localStorage", { value });
}
