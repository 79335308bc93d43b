/** Taps through all that a screen offers, and collects what it would send to the server. */
(() => {
  const CHOICES = ".target:not(.faint), .step-buttons button, button.die";
  const all = (selector) => [...document.querySelectorAll(selector)];
  const once = (target, type) => new Promise((done) => target.addEventListener(type, done));
  const send = WebSocket.prototype.send;
  let socket, sent, id, state;

  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        const { seq, view, prompt } = JSON.parse(data);
        if (view) state = { seq, view, prompt };
      });
    }
  };

  WebSocket.prototype.send = function (text) {
    const command = JSON.parse(text);
    socket = this;
    if (command.type === "move") ({ move: sent, id } = command);
    else if (command.type !== "seen") send.call(this, text);
  };

  async function settle() {
    for (let i = 0; i < 40; i++) await null;
  }

  /** Whatever was begun, an update without events has the table offer the same turn afresh. */
  async function beginAgain() {
    socket.onmessage({ data: JSON.stringify({ ...state, type: "update", id, events: [] }) });
    sent = undefined;
    await settle();
  }

  async function tap(control) {
    control.click();
    const question = document.querySelector("dialog");
    question?.querySelector(".answers button:last-child").click();
    if (question) await once(question, "close");
    await settle();
  }

  const looks = () =>
    all(`${CHOICES}, .card, .jeep`)
      .map((each) => [each.className, each.ariaLabel, each.ariaPressed])
      .join();

  window.everyMove = async () => {
    const [moves, seen, paths] = [new Set(), new Set(), [[]]];
    const controls = (depth) => all(depth ? CHOICES : `${CHOICES}, .card`);
    // Laying the table out after each of a thousand taps would take most of the time.
    document.querySelector(".table").style.display = "none";
    for (const path of paths) {
      await beginAgain();
      for (const [depth, index] of path.entries()) await tap(controls(depth)[index]);
      if (sent) moves.add(sent);
      if (sent || seen.has(looks())) continue;
      seen.add(looks());
      paths.push(...controls(path.length).map((_, index) => [...path, index]));
    }
    await beginAgain();
    return [...moves];
  };

  /** A finger comes down all round the board's rim, and then Dizzy is let go. */
  window.everyAim = async () => {
    const surface = document.querySelector(".surface");
    const { left, top, right, bottom, width } = surface.getBoundingClientRect();
    const rim = [];
    for (let x = 1; x < width; x += 2) rim.push([left + x, top + 1], [left + x, bottom - 1]);
    for (let y = top + 1; y < bottom; y += 2) rim.push([left + 1, y], [right - 1, y]);
    const aims = new Set();
    for (const [clientX, clientY] of rim) {
      surface.dispatchEvent(new MouseEvent("click", { clientX, clientY, detail: 1 }));
      aims.add(Number(document.querySelector(".aim-handle").ariaValueNow));
    }
    const last = document.querySelector(".aim-handle").ariaValueNow;
    while (!sent) await tap(document.querySelector(".step-buttons .lure"));
    return { aims: [...aims], last, sent };
  };
})();
