"""A character coming to light as support, or being lost to a strike or to card text."""

from engine.battlelords.draft import Draft, without
from engine.battlelords.state import PUDS_ALONE, Squad


def show_support(draft: Draft, seat: str) -> None:
    stance = draft.under_way.stances[seat]
    if stance.support and not stance.shown:
        draft.turn_up(seat, stance.squad, stance.support)
        draft.change_stance(seat, shown=True)
        card = draft.sides[seat].squads[stance.squad].members[stance.support].card
        draft.say("support", seat=seat, card=card.name)


def casualty(draft: Draft, seat: str, number: int) -> None:
    """Destroy the squad's support if it has one, and otherwise its leader."""
    stance = draft.fight.stances.get(seat) if draft.fight else None
    if stance and stance.squad != number:
        stance = None
    index = stance.support if stance else 0
    draft.turn_up(seat, number, index)
    squad = draft.sides[seat].squads[number]
    card, left = squad.members[index].card, without(squad.members, index)
    draft.say("support-falls" if index else "leader-falls", seat=seat, squad=number, card=card.name)
    draft.discard(seat, card)
    if stance:
        draft.change_stance(seat, support=0, shown=False, lost=(*stance.lost, card))
    if index:
        draft.change_squad(seat, number, members=left)
        return
    if carried := (*squad.gear, *(feat.card for feat in squad.feats)):
        draft.say("lost-with-bearer", card=card.name, cards=", ".join(c.name for c in carried))
    for each in carried:
        draft.discard(seat, each)
    draft.change_squad(seat, number, members=left[:PUDS_ALONE], gear=(), feats=())
    if left:
        _take_over(draft, seat, number)
    for start in range(PUDS_ALONE, len(left), PUDS_ALONE):
        surplus = draft.sides[seat].free_number
        draft.put_squad(seat, surplus, Squad(left[start : start + PUDS_ALONE], used=squad.used))
        _take_over(draft, seat, surplus)


def _take_over(draft: Draft, seat: str, number: int) -> None:
    draft.turn_up(seat, number)
    card = draft.sides[seat].squads[number].leader
    draft.say("takes-over", seat=seat, squad=number, card=card.name)
