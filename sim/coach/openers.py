"""Well-known openers, each by its id in english.txt.

The pictures side by side are the pages of a fumen: letters are the pieces to place, and X is what is there already.
"""

from __future__ import annotations

from sim.files.fumen.pages import Page, trimmed

OPENERS = {
    "tki": """
        ...JJJ....
        L..ZZJS...
        LTTTZZSSOO
        LLTIIIISOO
    """,
    "mko": """
        ..........  .....Z....
        S.....Z..I  X...ZZX..X
        SS...ZZ..I  XX..ZXX..X
        JS...ZLOOI  XXTTTXXXXX
        JJJ.LLLOOI  XXXTXXXXXX
    """,
    "dt-cannon": """
        ..........  ..LLS..Z..  ..........
        ..........  ...LSSZZ.I  ..........
        ....T.....  JJ.LXSZOOI  ..XXX..X..
        ...TTTI...  J..XXXXOOI  ...XXXXX.X
        ....ZJILS.  JTTTXXXXXI  XXTXXXXXXX
        OO.ZZJILSS  XXTXXXXXXX  XTTXXXXXXX
        OO.ZJJILLS  XX.XXXXXXX  XXTXXXXXXX
    """,
    "pco": """
        LLLI....SS
        LOOI...SST
        JOOI..ZZTT
        JJJI...ZZT
    """,
    "albatross": """
        ...ZZ....I
        STTTZZJJJI
        SSTOOLLLJI
        .S.OOL...I
    """,
    "pelican": """
        .....LL..I
        SZZTTTLOOI
        SSZZTJLOOI
        .S...JJJ.I
    """,
    "hachispin": """
        ......Z...
        I....ZZ...
        I.JJJZTTT.
        ILLLJOOTSS
        IL...OOSS.
    """,
    "sdpc": """
        .Z........
        ZZ.......I
        ZTTT...LLI
        OOTSSJJJLI
        OOSS...JLI
    """,
    "std": """
        I.........
        I....L....
        I....L....
        I.S..LL..J
        OOSSZZTTTJ
        OO.S.ZZTJJ
    """,
}
ENDS_IN_A_PERFECT_CLEAR = ("pco",)


def pages_of(opener: str) -> list[Page]:
    lines = [line.split() for line in OPENERS[opener].strip().splitlines()]
    return [Page(trimmed(list(rows))) for rows in zip(*lines, strict=True)]
