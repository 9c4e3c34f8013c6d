"""One match at the table: placings and presses become plans, and plans become rulings."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from engine.actions import Action, Concede, OfferDraw
from engine.corrections import SetCard, as_played
from engine.game import CHANCE, JUDGE
from engine.notes import Refusal
from firmware_py.gestures import Choice, Placing, Plan, Reading
from firmware_py.match.match import Match
from firmware_py.match.records import Copy, Source
from firmware_py.sensing.presses import GIVE_UP, Press
from firmware_py.table import reading
from firmware_py.table.cards import Cards, Standing, Stray
from firmware_py.table.held import Held
from firmware_py.table.offer import Offer, offer

SAME_SWEEP_SECONDS = 0.15


class Landed(Struct, frozen=True):
    copy: Copy
    place: str
    at: float
    inherited: bool = False


class Remark(Struct, frozen=True):
    """A refusal, as it was given. Refusals are shown but never stored."""

    refusal: Refusal
    seat: str
    place: str | None
    at: float
    after: int
    """How many entries the log had."""
    by_placing: bool
    """Its card shows it for as long as it lies there."""


class Referee:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.cards = Cards()
        self.now = 0.0
        self.ruled_at = float("-inf")
        self.remarks: deque[Remark] = deque(maxlen=50)
        self.bumped = False
        self.armed: set[str] = set()
        """The seats that held PAY."""
        self.waiting: Offer | None = None
        """What a placing asks. Until it is answered, everything else is held."""
        self.asked: Offer | None = None
        """What a press asks. Playing on drops it."""
        self._unread: Offer | None = None
        self._held = Held()
        self._last_was_alternate = False
        if match.awaited == CHANCE and not match.over:
            match.play(Plan(CHANCE), "drawn")

    @property
    def offer(self) -> Offer | None:
        return self.waiting or self.asked or self._unread

    @property
    def lifted(self) -> Copy | None:
        return self.cards.lifted.get(self.match.awaited)

    @property
    def halted(self) -> bool:
        return self.bumped or self.match.frozen or self.match.over

    def touch(self, copy: Copy, place: str, at: float) -> None:
        if self.match.position.layout.homes.get(copy) == place:
            self.cards.return_home(copy, at, may_select=copy.seat == self.match.awaited)
            self.review()

    def lift(self, copy: Copy, at: float) -> None:
        if self.waiting and self.waiting.copy == copy:
            self._held.lose(copy, self.waiting, at)
            if self.waiting.choice.tapped:
                self.asked = self.waiting
                self._held.withdraw()
        self.cards.lift(copy, at, in_play=copy in self.match.position.layout.homes)
        self.review()

    def tick(self) -> bool:
        """Whether time alone has changed anything."""
        if overdue := self._held.overdue(self.now):
            self._held.withdraw()
            self.review()
        return overdue

    def land(
        self, batch: Sequence[Landed], meant: bool = True, moving: Sequence[Placing] = ()
    ) -> None:
        """Cards came to rest together, while those `moving` were seen but not yet still.

        Unless they were `meant` for the match, none is a move.
        """
        strays = [stray for landed in batch if (stray := self._stray(landed))]
        copies, bots = [stray.placing.copy for stray in strays], self.match.charter.bots
        # A bot's card is only ever put where the lights say.
        self._disown([copy for copy in copies if not meant or copy.seat in bots])
        for place in self.crowds():
            self._disown(self.cards.from_hand(place, self.match.position.layout))
        placings = [stray.placing for stray in strays if stray.standing != "stale"]
        missing = self._held.missing
        if missing and missing in copies:
            self._held.missing = None
            self.cards.put_first(missing)
        elif placings or missing in self.cards.resting:
            self._held.withdraw()
        if placings:
            self.asked = None
            self.bumped |= not self.halted and reading.is_bump(self.match, placings, moving)
        self.review()

    def press(self, press: Press) -> None:
        seat, offered = press.seat, self.offer
        if press.button == "back":
            self._back(seat)
        elif press.button == GIVE_UP:
            if press.held:
                self._act(Plan(seat, (OfferDraw(seat) if press.shared else Concede(seat),)), seat)
        elif self.bumped:
            self._press_while_bumped(press)
        elif not (offered and offered.choice.seat == seat and self._answer(offered, press)):
            self._gesture(press)
        self.review()

    def enter(self, action: Action, source: Source, copy: Copy | None = None) -> Refusal | None:
        """An action that was made with no gesture. The lights then guide the cards."""
        return self.rule(Plan(action.seat, (action,), copy or self.copy_for(action)), source)

    def copy_for(self, action: Action) -> Copy | None:
        """A card for an action that brings one into play: one that lies on the board, if any."""
        match, action = self.match, as_played(action)
        if isinstance(action, SetCard):
            copies = match.unplayed(action.owner, action.card, or_discarded=True)
        else:
            copies = match.unplayed(action.seat, match.gestures.design_played(action) or "")
        return next(iter([each for each in copies if each in self.cards.strays] or copies), None)

    def rule(self, plan: Plan, source: Source) -> Refusal | None:
        refusal = self._commit(plan, source)
        self.review()
        return refusal

    def review(self) -> None:
        """Play every placing that can now be played, and work out what is asked next."""
        earlier, self.waiting = self.waiting, None
        if self.bumped or self.match.over:
            self._disown(list(self.cards.strays))
            self.bumped = self.bumped and bool(self.cards.strays or self.cards.owed)
        while not self.halted and not self._held.missing and self._advance(earlier):
            pass
        self._unread = self._offer_for_lifted()

    def _offer_for_lifted(self) -> Offer | None:
        lifted = (
            None if self.halted or self._held.missing not in (None, self.lifted) else self.lifted
        )
        if not lifted or lifted.seat in self.match.charter.bots:
            return None
        choice = reading.read_lifted(self.match, self.cards, lifted, self._held.offers.get(lifted))
        return offer(choice, lifted, self._unread) if choice else None

    def crowds(self) -> list[str]:
        """The places where several cards from a hand or deck lie, as when a deck is put down."""
        places = {stray.placing.place for stray in self.cards.strays.values()}
        layout = self.match.position.layout
        return sorted(place for place in places if len(self.cards.from_hand(place, layout)) > 1)

    def _stray(self, landed: Landed) -> Stray | None:
        copy, place, position = landed.copy, landed.place, self.match.position
        self.cards.land(copy, place)
        if self.match.gestures.may_rest(position, copy, place):
            if position.layout.homes.get(copy) == place:
                self.cards.owed.pop(copy, None)
            return None
        standing: Standing = "fresh"
        if self.cards.owed.get(copy) == place:
            standing = "stale"
        elif landed.inherited or self.match.frozen:
            standing = "doubtful"
        covert = self.match.gestures.may_be_secret(position, copy)
        placing = Placing(copy, place, copy.seat in self.armed, covert)
        stray = self.cards.strays[copy] = Stray(placing, landed.at, standing)
        return stray

    def _advance(self, earlier: Offer | None) -> bool:
        """Commit one thing if possible. Stops at the first placing that asks something."""
        for stray in [each for each in self.cards.strays.values() if each.standing != "stale"]:
            meaning = self._read(stray)
            if isinstance(meaning, Choice):
                stray.refusal = None
                return self._wait(meaning, stray, earlier)
            refusal = meaning if isinstance(meaning, Refusal) else self._commit(meaning, "sensed")
            if refusal is None:
                return True
            if stray.standing == "fresh" and refusal != stray.refusal:
                stray.refusal = refusal
                if refusal.rule != reading.HELD:
                    self._remark(refusal, stray.placing.copy.seat, stray.placing.place, True)
        if not self._held.presses:
            return False
        self._mean(*self._held.presses.pop(0))
        return True

    def _read(self, stray: Stray) -> Reading:
        match, placing = self.match, stray.placing
        if stray.standing == "doubtful":
            return reading.confirmed(match.gestures.read_placing(match.position, placing), placing)
        for other in self.cards.strays.values():
            at_once = other.standing == "fresh" and abs(other.at - stray.at) <= SAME_SWEEP_SECONDS
            question = at_once and other is not stray
            if question and (choice := reading.which_first(match, placing, other.placing)):
                return choice
        return reading.read_placing(match, placing, self._last_was_alternate)

    def _wait(self, choice: Choice, stray: Stray, earlier: Offer | None) -> bool:
        """Put a placing's question. True if presses that were made early have answered it."""
        copy = stray.placing.copy
        if earlier and earlier.choice == choice:
            self.waiting = earlier
            return False
        self.waiting = asking = offer(choice, copy, self._held.offers.pop(copy, earlier))
        asking.uncounted = stray.standing == "doubtful" and choice.counts
        for press in self._held.early.pop(copy, ()):
            self._answer(asking, press)
            if copy not in self.cards.strays or stray.standing == "stale":
                self.waiting = None
                return True
        return False

    def _answer(self, offered: Offer, press: Press) -> bool:
        """Whether the press was an answer to the offer."""
        if press.button == "pay" and (not press.held or offered is not self._unread):
            offered.pay(press.held)
            return True
        plan = offered.plan
        if plan is None or press.button != offered.choice.button:
            return False
        if press.held and press.button == "ok":
            return False
        if offered.uncounted:
            offered.refusal, offered.uncounted = Refusal("count-lost", {"seat": press.seat}), False
            return True
        offered.refusal = self._commit(plan, "sensed" if offered is self.waiting else "pressed")
        if offered.refusal:
            self._remark(offered.refusal, press.seat, plan.place)
        return True

    def _gesture(self, press: Press) -> None:
        seat, layout = press.seat, self.match.position.layout
        if seat in self.match.charter.bots:
            return
        in_hand = self.cards.lifted.get(seat) if self.match.gestures.selects_in_hand else None
        selected = in_hand or self.cards.selected(seat, layout, press.down_at)
        acts = press.button == "end" or (press.button == "ok" and press.held)
        early = self._too_early(seat)
        if early and early.covert and not acts:
            self._held.early.setdefault(early.copy, []).append(press)
        elif not self.waiting:
            if acts:
                self._held.withdraw()
            self._mean(press, selected)
        elif acts and seat == self.match.awaited:
            self._held.presses.append((press, selected))

    def _mean(self, press: Press, selected: Copy | None) -> None:
        meaning = self.match.gestures.read_press(self.match.position, press, selected)
        if meaning:
            self._act(meaning, press.seat)
        elif press.button == "pay" and press.held and press.seat == self.match.awaited:
            self.armed ^= {press.seat}

    def _too_early(self, seat: str) -> Placing | None:
        """The seat's latest placing that is held for its turn."""
        held = (
            s for s in self.cards.strays.values() if s.refusal and s.refusal.rule == reading.HELD
        )
        return next(reversed([s.placing for s in held if s.placing.copy.seat == seat]), None)

    def _back(self, seat: str) -> None:
        """Drop whatever is half done; if nothing is, take the last step back."""
        waiting = self.waiting
        self._held.forget(seat)
        if waiting and waiting.copy and seat in (waiting.choice.seat, waiting.copy.seat):
            if waiting.index != waiting.choice.start:
                self.waiting = offer(waiting.choice, waiting.copy)
                return
            placing = self.cards.strays[waiting.copy].placing
            self._disown([waiting.copy])
            if waiting.choice.seat != waiting.copy.seat or not reading.came_from(
                self.match, placing
            ):
                return
        elif early := self._too_early(seat):
            self._disown([early.copy])
            return
        elif self.asked or seat in self.armed:
            self.asked = None
            self.armed.discard(seat)
            return
        self._act(reading.take_back(self.match, seat), seat)

    def _press_while_bumped(self, press: Press) -> None:
        """OK plays on without the cards that no reader has found, once none is in a wrong place."""
        if press.button == "ok" and not self.cards.strays:
            self.cards.owed.clear()
        else:
            self._remark(Refusal("bumped"), press.seat, None)

    def _act(self, meaning: Reading, seat: str) -> None:
        if isinstance(meaning, Choice):
            self.asked = offer(meaning)
            return
        refusal = meaning if isinstance(meaning, Refusal) else self._commit(meaning, "pressed")
        if refusal:
            self._remark(refusal, seat, refusal.facts.get("hex"))

    def _commit(self, plan: Plan, source: Source) -> Refusal | None:
        match = self.match
        before, awaited = match.position.layout, match.awaited
        undone = [step.plan.copy for step in match.steps[len(match.steps) - plan.undo :]]
        if refusal := match.play(plan, source):
            return refusal
        after = match.position.layout
        moved = {copy for copy, _ in before.homes.items() ^ after.homes.items()}
        moved |= before.played ^ after.played
        moved |= {copy for copy in (plan.copy, *undone, before.resident(plan.place or "")) if copy}
        may_rest = partial(match.gestures.may_rest, match.position)
        settled = ((c, at) for c, at in self.cards.resting.items() if c not in self.cards.strays)
        moved |= {copy for copy, place in settled if not may_rest(copy, place)}
        self.cards.reconcile(sorted(moved, key=self._public_order), after, may_rest, plan.place)
        if match.awaited != awaited or not plan.actions:
            self._disown([copy for copy in self.cards.strays if plan.seat in (copy.seat, JUDGE)])
            self._held.forget(plan.seat)
        if plan.copy:
            self._held.offers.pop(plan.copy, None)
        self._held.withdraw()
        self.asked = self._unread = None
        revised = bool(plan.undo and plan.actions and self._last_was_alternate)
        self._last_was_alternate = revised or plan.seat in self.armed
        self.armed.clear()
        self.ruled_at = self.now if plan.actions else float("-inf")
        return None

    def _public_order(self, copy: Copy) -> tuple[str, str, str]:
        """A copy's number is a secret, so it must not even decide which prompt comes first."""
        home = self.match.position.layout.homes.get(copy, "")
        return home, self.cards.resting.get(copy, ""), copy.seat

    def _disown(self, copies: Sequence[Copy]) -> None:
        self.cards.disown(copies, self.match.position.layout)

    def _remark(
        self, refusal: Refusal, seat: str, place: str | None, by_placing: bool = False
    ) -> None:
        after = len(self.match.entries)
        self.remarks.append(Remark(refusal, seat, place, self.now, after, by_placing))
