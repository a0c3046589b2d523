/* The page is written as one line, so this file has no line comments. */
const slides = [...document.querySelectorAll("section")];
const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

addEventListener("keydown", (event) => {
  if (!STEPS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  slides[Math.round(scrollY / innerHeight) + STEPS[event.key]]?.scrollIntoView();
});

/* A long task gets smaller type, so that none of it is cut off. */
function fit() {
  for (const content of document.querySelectorAll(".content")) {
    content.style.fontSize = "";
    for (let percent = 95; percent >= 30 && content.scrollHeight > content.clientHeight + 1; percent -= 5) {
      content.style.fontSize = `${percent}%`;
    }
  }
}

addEventListener("load", fit);
addEventListener("resize", fit);
