// Jumps the slider to `count` places all over the scene, and times each to the paint that shows it.
async (slider, count) => {
  const [first, length] = [Number(slider.min), slider.max - slider.min + 1];
  const times = [];
  for (let jump = 1; jump <= count; jump++) {
    const started = performance.now();
    slider.value = first + Math.floor(((jump * 0.618) % 1) * length);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    // A task queued from an animation frame runs once that frame has been painted.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - started);
  }
  return times;
}
