// The countdown: the seconds left, in a ring that empties.

const TICK_MS = 100;
const URGENT_SECONDS = 5;

export class Clock {
  #node;
  #timer;

  constructor(node) {
    this.#node = node;
  }

  // `due` is on this page's own clock, `performance.now()`, and `allowed` is the whole time in seconds.
  run(due, allowed) {
    const tick = () => {
      const left = Math.max(0, (due - performance.now()) / 1000);
      const seconds = Math.ceil(left);
      const text = seconds > 5940 ? `${Math.ceil(seconds / 3600)}h` : seconds > 99 ? `${Math.ceil(seconds / 60)}m` : String(seconds);
      if (text !== this.#node.textContent) {
        this.#node.textContent = text;
        this.#node.setAttribute("aria-label", `${seconds} seconds left`);
      }
      this.#node.style.setProperty("--left", (allowed ? left / allowed : 0).toFixed(2));
      this.#node.classList.toggle("urgent", left <= URGENT_SECONDS);
    };
    this.stop();
    this.#node.hidden = false;
    this.#timer = setInterval(tick, TICK_MS);
    tick();
  }

  stop() {
    clearInterval(this.#timer);
    this.#node.hidden = true;
  }
}
