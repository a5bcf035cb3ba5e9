"""Recognising error pages, bot checks and log-in walls, which often answer 200.

An article may mention any of these, so a phrase counts only in a short text or at the very top.
"""

import regex

from claimseek.text.words import count_words

_SHORT_WORDS = 120
_OPENING_CHARACTERS = 100
_LONGEST_JUNK_WORDS = 400
# The teaser or post that a wall stands beside is content, so a wall has to be nearly alone.
_WALL, _LONGEST_WALL_WORDS, _MOST_BEFORE_A_WALL = "a log-in wall", 40, 40

_PHRASES = {
    "a bot check": [
        r"(verify(ing)?|confirm|prove)( that)? you('re| are) (a )?(human|not a (ro)?bot)",
        r"are you a (ro)?bot\?|think you (were|are) a bot|complete the (captcha|security check)",
        r"review the security of your connection|checking your browser before",
        r"sorry, you have been blocked|enable javascript and cookies|unusual traffic from your",
        r"the requested url was rejected|you have tried to access a web page",
        r"استكمال الفحص الأمني|que (usted es|eres) un ser humano|dass sie ein mensch sind",
        r"что вы не робот|请完成安全验证",
    ],
    _WALL: [
        r"(log ?in|sign ?in|subscribe) to (continue|keep reading|read (the|this)|view (the|this))",
        r"you must (log in|be logged in)|(disable|turn off) your ad ?block|wyłącz adblock",
        r"inici[ae] sesión para (continuar|seguir)|accedi per continuare|devi effettuare l'accesso",
        r"melde(n sie sich| dich) an, um|войдите, чтобы|请先?登录后|يجب تسجيل الدخول",
        # All that x.com shows to a visitor.
        r"people on x are the first to know|leute auf x sind|مستخدمو x يعرفون|хората в x са",
    ],
    "an error page": [
        r"\b(40[0134]|410|50[0234])\W{1,4}(page )?(not found|forbidden|bad gateway|service unav)",
        r"^\W*((error|fehler|erreur|błąd)\W{0,3}(40[34]|50[0-4])\b)",
        r"^\W*((40[34]|access denied|not found|forbidden)\W*$)",
        r"\b(page|url|resource) (not found|unavailable)|^\W*(500\W+)?internal server error",
        r"(th(e|is|at)|requested) (page|url|resource)( (that )?you\b.{1,30}| requested)? "
        r"(((was|is) not|(can ?not|could not|can't|couldn't) be) found|(does not|doesn't) exist)",
        r"(can ?not|can't|couldn't|could not) find the page|you don't have permission to access",
        r"this (content|page|video) (isn't|is not|is no longer) available",
        r"this domain (is|may be) for sale|the origin web server",
        r"página no (encontrada|existe)|(página|contenido) que busc\w+ no (existe|se encuentra)",
        r"página não (foi )?encontrada|page (introuvable|n'existe pas)|pagina non trovata",
        r"seite (wurde |konnte )?(leider )?nicht (gefunden|finden)|pagina niet gevonden",
        r"stron\w .{0,25}nie istnieje|nie znaleziono strony|stran(ic)?a nije pronađena",
        r"halaman .{0,25}tidak (dapat )?ditemukan|sayfa bulunamadı|içerik sitemizde yer almamakta",
        r"страница не найдена|сторінку не знайдено|გვერდი.{0,25} (არ არსებობს|ვერ მოიძებნა)",
        r"الصفحة (المطلوبة )?غير موجودة|(पेज|पृष्ठ) (उपलब्ध नहीं|नहीं मिला)",
        r"页面(不存在|未找到)|找不到(该)?页面|ページが見つかりません",
    ],
}
_PATTERNS = {kind: regex.compile("|".join(each), regex.I) for kind, each in _PHRASES.items()}


def junk_kind(text: str) -> str | None:
    """What the text is instead of a page's content, if anything."""
    words = count_words(text)
    if words > _LONGEST_JUNK_WORDS:
        return None
    plain = " ".join(text.replace("\u2019", "'").split())
    telling = plain if words <= _SHORT_WORDS else plain[:_OPENING_CHARACTERS]
    for kind, pattern in _PATTERNS.items():
        if match := pattern.search(telling):
            is_alone = words <= _LONGEST_WALL_WORDS and match.start() <= _MOST_BEFORE_A_WALL
            if kind != _WALL or is_alone:
                return kind
    return None
