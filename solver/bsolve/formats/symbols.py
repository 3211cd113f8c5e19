"""The symbols that people type for pieces, in a puzzle's grid and on a board alike."""

from bsolve.puzzle.terms import HintKind

type Alphabet = dict[str, HintKind]


def alphabet(**symbols: str) -> Alphabet:
    """From the characters for each kind of hint. Where one is written, it is the first."""
    return {symbol: HintKind(kind.replace("_", "-")) for kind, several in symbols.items() for symbol in several}


def by_kind(symbols: Alphabet) -> dict[HintKind, str]:
    return {kind: symbol for symbol, kind in reversed(symbols.items())}


# `x` is left out because many people mark water with it, and `C` because it means single to some and centre to others.
TYPED = alphabet(water="~Ww≈", ship="X□", single="OoSs●", middle="#Mm■")
TYPED |= alphabet(top="^Tt▲", bottom="vVBb▼", left="<Ll◀◄", right=">Rr▶►")
NAMED = {spelling: kind for kind in HintKind for spelling in (kind.value, kind.upper(), kind.title())}
BLANKS = ".-_·"
