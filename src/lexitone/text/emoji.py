"""What emoji and emoticons mean. The ratings are model-labelled."""

# The first of each row stands for the others where a model has not seen them all.
RATED = {
    0.8: "😍🥰😘😻🤩❤♥🧡💛💚💙💜🤍💕💖💗💘💝💞💓❣🥳🎉🎊👏🙌💯😁😄😃😀😊🤗👍👌🏆🥇😋😸😺😽",
    0.5: "🙂☺😉😌😇😎😗😙😚😛😜😝😆😂🤣😹💪✌🤟🤘🤝🙏✨🌟⭐🌈🌞☀🌹🌸💐🎁🎂🥂🍾🔥✅✔💋🫶🤭🤤",
    -0.5: "🙁☹😕😟😔😞😒🙄😑😣😖😩😫😓😥😰😨😧😦😬😪🥱🤦🤕🤒😷🤧😾🙅❌🚫⚠🥀😱😿🙍🙎📉",
    -0.75: "😢😭💔",
    -0.8: "😡😠🤬👿😤🤮🤢👎🖕💩",
}
EMOJI_POLARITY = {emoji: polarity for polarity, row in RATED.items() for emoji in row}
REPRESENTATIVE = {emoji: row[0] for row in RATED.values() for emoji in row}
EMOJI_SUBJECTIVITY = 0.9

EMOTICON = (
    r"(?<![^\s\p{L}.,!?])(?:>?[:;=]'?[-^o]?(?:[)(]++|[\]\[DPp/\\*])(?![\w/\\(])(?<!\p{L}:[D\[/\\*]|=[\]\[D/\\*]\p{L})"
    r"|(?<!\S)(?:</?3++|\^[_.-]?\^|[xX]D++|T[_.]T|-_-)(?![^\s.,!?]))"
)
_MOUTHS = {")": "🙂", "]": "🙂", "D": "😃", "P": "😛", "p": "😛", "*": "😘", "3": "❤", "^": "😊"}
_MOUTHS |= {"(": "🙁", "[": "🙁", "/": "😕", "\\": "😕", "T": "😢", "-": "😑"}


def emoji_for(emoticon: str) -> str:
    if emoticon.startswith("</"):
        return "💔"
    if emoticon.endswith("(") and "'" in emoticon:
        return "😢"
    if emoticon.endswith("(") and emoticon.startswith(">"):
        return "😠"
    return _MOUTHS[emoticon[-1]]
