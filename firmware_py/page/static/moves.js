// The legal actions of the seat that is being looked from, each as a button that enters it.

import { get, live, post } from "./api.js";
import { h } from "./dom.js";
import { button, toast } from "./widgets.js";
import { t } from "./words.js";

export async function enter(line, at) {
  const ruling = await post("/api/actions/enter", { line }, at);
  if (!ruling.ok) toast(ruling.text);
  return ruling.ok;
}

/** With a card, what can be done with it; with none, all that needs no card. */
export async function listMoves(card) {
  const { at, cards, actions } = await get("/api/actions", card ? { card } : null);
  const buttons = actions.map(({ line, notes }) => {
    const [, verb, ...rest] = line.split(" ");
    const said = verb === "pass" && !rest.length ? t("Pass") : notes.map(({ text }) => text).join(" ");
    const attributes = { class: "shortcut", "data-line": line, "data-key": line };
    return button([h("span", {}, said), h("code", {}, [verb, ...rest].join(" "))], () => enter(line, at), attributes);
  });
  return { cards, buttons, current: at === live.state.at };
}
