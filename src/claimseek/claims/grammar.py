"""Patterns for names, and for the verb and the subject of an English sentence."""

_CAPITALISED = r"\p{Lu}[\w'’-]*(?:(?<=\b\p{Lu}\p{Ll}?)\.)?"
_MORE_OF_A_NAME = rf"(?: (?:(?:of|de|del|da|di|du|van|von) )?{_CAPITALISED})"
NAME = rf"{_CAPITALISED}{_MORE_OF_A_NAME}*"
# Any first word has a capital, so it takes two to be sure of a name there.
LONG_NAME = rf"{_CAPITALISED}{_MORE_OF_A_NAME}+"

FINITE_VERB = (
    r"(?:is|was|are|were|has|have|had|will|would|can|could|may|must|should|did|do|"
    r"became|began|bought|broke|brought|built|came|chose|cost|cut|drew|fell|"
    r"found|gave|got|grew|held|hit|kept|led|left|lost|made|met|paid|put|ran|rose|said|sat|saw|"
    r"sent|set|sold|spent|spoke|stood|taught|told|took|went|won|wrote|\w+ed)\b"
)
"""A pattern for the English words that are seldom anything else."""
VERB = rf"(?:{FINITE_VERB}|(?:also|now|still|first|then|never|once|\w+(?:ly|[^su]s))\b)"
NOT_NOUN = (
    rf"(?:{VERB}|(?:in|on|at|of|for|from|to|by|with|over|near|across|and|that|which|who|an?|the|"
    r"its|his|her|their)\b)"
)
LEAD_IN = (
    r"(?:(?:In|On|By|At|After|Before|Since|During|Last|Until|According|Based|Of|For|Throughout|"
    r"Despite|Due|Following) [^,]{1,40}, "
    r"|(?:\w+ly|Yes|No|Sure|Also|However|Meanwhile|Moreover|Furthermore), |In \d{4} "
    r"|(?:But|And|Yet|Then|Today|Later|Now),? |\w+(?: \w+){0,2}: )?+"
)
_NOUN = rf"(?: (?!{NOT_NOUN})[\w-]+)"
ENGLISH_SUBJECT = (
    rf"{LEAD_IN}(?!(?:I|We|You|There|Here|This|That|These|What|Why|How|If|When|Thanks?)\b)(?|"
    rf"(?P<subject>(?:[Tt]he|Our) \w[\w'’-]*{_NOUN}{{0,3}}(?: (?:of )?{NAME})?{_NOUN}?)"
    rf"(?=,|$| \(| {NOT_NOUN})"
    rf"|(?P<subject>(?!(?:The|An?|Our) \p{{Ll}}){NAME}(?: and {NAME})?{_NOUN}?)(?= {VERB}| \()"
    rf"|(?P<subject>{LONG_NAME})(?=,|$| {NOT_NOUN}))"
)
