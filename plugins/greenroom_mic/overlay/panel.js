/** The control room's card for the microphone: its state, its level and the last words heard. */

import { button, el, loadStyles, setText } from "/static/shared/dom.js";

const TONES = { listening: "good", talking: "good", transcribing: "good", unplugged: "bad" };
const REASONS = {
  starting: "Loading. The first start downloads a model.",
  off: "Nothing is heard while the show is killed.",
  resting: "A song is playing. Hold to talk.",
};
const QUIETEST = -60;
const PRESS_SECONDS = 2;

export default async function mount(root, { onState, request }) {
  await loadStyles(root, new URL("panel.css", import.meta.url).href);
  let muted = false;
  const [word, why, words] = [el("b"), el("span", { class: "why" }), el("p", { class: "words" })];
  const level = el("meter", { min: QUIETEST, max: 0, "aria-label": "Microphone level" });
  const mute = button("Mute", () => request("mute", { muted: !muted }));
  const talk = talkButton(request);
  const status = el("div", { class: "status" }, el("p", {}, word, why), mute, talk);
  root.classList.add("mic-panel");
  root.append(status, level, words);

  onState((state) => {
    muted = state.muted;
    status.dataset.tone = TONES[state.status] ?? "warn";
    level.value = state.level;
    talk.title = state.key ? `Or hold ${state.key} in any window` : "";
    words.classList.toggle("aside", !state.words);
    setText(word, state.status);
    setText(why, REASONS[state.status] ?? state.detail);
    setText(mute, muted ? "Unmute" : "Mute");
    setText(words, state.words || "Nothing has been heard yet.");
  });
}

/** A press is renewed while it lasts, so that it ends by itself if the page goes. */
function talkButton(request) {
  const element = el("button", { type: "button", "aria-pressed": false }, "Hold to talk");
  const renew = () => request("talk", { seconds: PRESS_SECONDS });
  let timer = null;

  function press() {
    if (timer) return;
    timer = setInterval(() => (element.isConnected ? renew() : release()), PRESS_SECONDS * 250);
    element.setAttribute("aria-pressed", true);
    renew();
  }

  function release() {
    if (!timer) return;
    clearInterval(timer);
    timer = null;
    element.setAttribute("aria-pressed", false);
    request("talk", { seconds: 0 });
  }

  element.addEventListener("pointerdown", ({ button }) => button === 0 && press());
  element.addEventListener("keydown", ({ key }) => [" ", "Enter"].includes(key) && press());
  for (const end of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
    element.addEventListener(end, release);
  }
  return element;
}
