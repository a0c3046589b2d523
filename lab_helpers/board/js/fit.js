// Keeps every node in view: when the floor overflows, it is drawn more densely, a level at a time.

const DENSEST = 5; // css/density.css says what each level leaves out

export class Fitter {
  #level = 0;
  #occasion;

  /** Tiles have one size, and scroll. */
  reset(floor) {
    this.#occasion = null;
    delete floor.dataset.density;
  }

  /** Within one `occasion` it only gets denser, so that chips don't keep changing their size. */
  fit(floor, occasion) {
    if (occasion !== this.#occasion) [this.#level, this.#occasion] = [0, occasion];
    for (; ; this.#level++) {
      const levels = Array.from({ length: this.#level }, (_, index) => index + 1).join(" ");
      if (floor.dataset.density !== levels) floor.dataset.density = levels;
      if (this.#level === DENSEST || floor.scrollHeight <= floor.clientHeight + 1) return;
    }
  }
}
