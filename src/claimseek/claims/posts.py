"""Posts on social media, which are known by their tags, handles and shortened links."""

import regex

# Neither "#1", "C#" nor a colour.
_TAG = r"(?<![\w&/#=])#(?!(?i:[\da-f]{3}|[\da-f]{6})\b)\d*\p{L}[\w-]*+#?"
# A draft may well name a channel or an account in passing, and that makes no post of it.
_SIGNS = {
    "a shortened link": r"(?<![\w.])(?:t\.\w+|pic\.twitter\.com)/\w",
    "an addressee": r"^(?:RT )?@\w\w++(?![./(-]\w)",
    "an opening tag": rf"^\W*?{_TAG}",
    "a closing tag": rf"(?<!: ){_TAG}[^\w.]*+$",
    "tags in a row": rf"{_TAG}\s+{_TAG}",
}
_ANY_SIGN = regex.compile("|".join(_SIGNS.values()))

_LINK = regex.compile(r"(?:https?://|\bwww\.|\bpic\.twitter\.com/)[!-~]+")
_ADDRESSEES = regex.compile(r"^(?:RT )?(?:@\w+:? )+")
_CLOSING_TAGS = regex.compile(r"(?r)(?: [#@][\w-]+#?){2,}$|(?<=[^\w,]) [#@][\w-]+#?$")
_SIGN_OR_JOINT = regex.compile(r"[#@_]|(?<=[#@]\w*\p{Ll})(?=\p{Lu})")


def is_post(text: str) -> bool:
    """Whether it uses hashtags, handles or links as posts do."""
    return bool(_ANY_SIGN.search(text))


def prose_of(post: str) -> str:
    """What it says without links, addressees and closing tags. Other tags become words."""
    unlinked = " ".join(_LINK.sub(" ", post).split())
    said = _CLOSING_TAGS.sub("", _ADDRESSEES.sub("", unlinked))
    return " ".join(_SIGN_OR_JOINT.sub(" ", said).split()) or post
