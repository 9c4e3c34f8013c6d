// What the simulator adds to the table: a dealt hand, the seat's buttons, and what they would do.

import { live, lookFrom } from "../api.js";
import { seatButtons } from "../buttons.js";
import { describe } from "../cards.js";
import { h, onChange, put } from "../dom.js";
import { gameOf } from "../games.js";
import { listMoves, moveButton } from "../moves.js";
import { botName, button, reporting } from "../widgets.js";
import { t } from "../words.js";
import { createFingers, send } from "./fingers.js";
import { createHand } from "./hand.js";
import { askToStart } from "./start.js";

const TIDYING = /^(take-off|put-back|put-on)/;
const hasButtons = (seat) => seat === "A" || seat === "B";

/** The person whom the table waits for, or failing that the one who was last at the screen. */
function personDue({ match, simulator, you }, last) {
  const candidates = [simulator.asked, match.awaited, last, you.seats[0]];
  return candidates.find((seat) => you.seats.includes(seat));
}

/** Such as "PAY×2, OK". */
function pressesName(presses) {
  const names = presses.map(([name, held]) => (held ? t("hold {button}", { button: name.toUpperCase() }) : name.toUpperCase()));
  const count = (name) => names.filter((each) => each === name).length;
  return [...new Set(names)].map((name) => (count(name) > 1 ? `${name}×${count(name)}` : name)).join(", ");
}

function shortcutsFor({ match, simulator }, seat, card) {
  const listed = simulator.shortcuts[seat] ?? [];
  if (simulator.asked) return listed;
  const obvious = ({ presses }) => String(presses) === "end,false";
  return listed.filter((each) => !obvious(each) && (card?.key || !gameOf(match).unprompted.includes(each.rule)));
}

export function createHands(redraw) {
  const fingers = createFingers(redraw);
  const buttons = seatButtons(press, true);
  const shortcuts = h("div", { class: "shortcuts", role: "group", "aria-label": t("What you can do now") });
  const hand = createHand(fingers);
  let [board, seat, playable, listing] = [null, null, {}, 0];

  function use(what, body) {
    fingers.forget();
    send(what, body);
    redraw();
  }

  function press(contact) {
    if (!live.state.match.view.winner || live.state.simulator.asked || contact.button !== "ok") use("button", contact);
    else if (!contact.down) reporting(askToStart)();
  }

  // With two people at one screen, a hand goes away as soon as the other is awaited.
  const handOver = onChange((_match, due, alone) => {
    fingers.forget();
    lookFrom(alone ? (due ?? "") : "");
  });
  const moveOn = onChange(() => fingers.index() != null && fingers.forget());
  const welcome = onChange((unseated) => unseated && reporting(askToStart)());

  const drawShortcuts = onChange((whose, listed, secret, removable, byHand) => {
    const mine = ++listing;
    put(
      shortcuts,
      removable && button(t("Take it off the board"), () => fingers.drop(null), { class: "shortcut" }),
      listed.map(({ presses, text }) =>
        button([h("kbd", {}, pressesName(presses)), h("span", {}, text)], () => use("presses", { seat: whose, presses }), {
          class: "shortcut",
          "data-key": pressesName(presses),
        }),
      ),
      secret.moves.map((move) => moveButton(move, secret.at, live.state.match.cards)),
    );
    shortcuts.setAttribute("aria-busy", Boolean(byHand));
    if (!byHand) return;
    reporting(listMoves)(byHand.card).then((moves) => {
      if (mine !== listing || !moves) return;
      playable = moves.cards;
      put(shortcuts, moves.buttons);
      shortcuts.setAttribute("aria-busy", false);
      redraw();
    });
  });

  function headline({ match, simulator, prompt, you }, card) {
    const covered = prompt && simulator.conditions.tidy && TIDYING.test(prompt.rule);
    if (match.view.winner) {
      const alone = you.seats.length === 1 && match.view.winner !== "draw";
      const text = match.view.winner === seat ? t("You win!") : t("{seat} wins this one.", { seat: match.view.winner });
      return alone && { text, tone: "over", seat: match.view.winner };
    }
    if (prompt && !covered) return null;
    if (match.awaited in match.bots) return { text: t("{bot} is playing…", { bot: botName(match.bots[match.awaited]) }), seat: match.awaited };
    if (you.seat !== seat) return { text: t("{seat} to play.", { seat }), seat };
    if (!card || !hasButtons(seat)) return { text: gameOf(match).coach(match, seat), seat };
    const name = simulator.cards[card.card]?.name ?? "?";
    if (Object.keys(card.targets).length) return { text: t("Put {card} on a marked hex.", { card: name }), seat };
    return { text: card.key ? t("{card} has nowhere to go. Tap it to put it back.", { card: name }) : t("{card} cannot be played now. Try it, and the board says why.", { card: name }), seat };
  }

  function mark(card, state) {
    for (const [name, hex] of board.hexes) {
      const there = fingers.movable(name);
      hex.classList.toggle("target", Boolean(card && name in card.targets));
      hex.classList.toggle("movable", Boolean(there));
      hex.classList.toggle("ready", Boolean(!card && there && Object.keys(there.targets).length && !state.simulator.busy));
      hex.setAttribute("aria-description", card?.targets[name] ?? "");
    }
  }

  function show(state) {
    const { match, simulator, you } = state;
    welcome(!match && !simulator);
    if (!simulator) return { lying: [] };
    seat = personDue(state, seat);
    handOver(match.id, seat, you.seats.length === 1);
    moveOn(simulator.hand.map(({ card }) => card));
    const card = fingers.picked();
    const listed = shortcutsFor(state, seat, card);
    const byHand = you.seat === seat && !hasButtons(seat) && !match.view.winner && { card: card?.card, at: state.at };
    hand.show(state, seat, (each) => Object.keys(each.targets).length > 0 || (!hasButtons(seat) && each.card in playable));
    drawShortcuts(seat, listed, { moves: simulator.moves, at: simulator.moves.length && state.at }, Boolean(card?.key && (!simulator.conditions.tidy || !card.seat)), byHand);
    const wanted = simulator.asked === seat ? listed[0]?.presses.at(-1)[0] : null;
    buttons.show(hasButtons(seat) ? seat : null, { ...gameOf(match).captions(), ...(wanted === "ok" && { ok: t("confirm") }) }, wanted);
    mark(card, state);
    const [design, outcome] = [simulator.cards[card?.card], card?.targets[fingers.hovered()]];
    return {
      lying: simulator.lying.map((each) => ({ ...each, design: simulator.cards[each.card] })),
      headline: headline(state, card),
      detail: outcome ? t("If you do: {outcome}", { outcome }) : design && describe(design, gameOf(match)),
    };
  }

  return {
    shortcuts,
    tray: [hand.node, buttons.node],
    attach: (drawn) => fingers.attach((board = drawn)),
    busyWith: (hex) => Boolean(live.state.simulator && (fingers.picked() || (matchMedia("(hover: none)").matches && fingers.movable(hex)))),
    show,
  };
}
