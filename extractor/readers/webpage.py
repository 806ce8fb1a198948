"""A saved web page: the article with its title, date and address, without the menus."""

import logging
import re
import warnings
from collections.abc import Iterator
from itertools import dropwhile

from lxml import etree

from extractor.readers.clippings import clipping, finished
from extractor.readers.datelines import own_date
from extractor.readers.markup import decode_html, empty, parse_html, text_of
from extractor.readers.news_exports import exported_articles
from extractor.readers.page_dates import date_in_address, declared_date, in_local_time, marked_date
from extractor.readers.prose import tidy, without_tagline
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.readers.tables.rows import ROW
from extractor.records import Document

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+) -->")
_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
_SITE_NAME = re.compile(r" [|–—-] [^|–—-]*$")
_FURNITURE = (
    "//nav | //aside | //footer[not(ancestor::article and .//time)] | //figcaption"
    " | //figure[not(.//table or .//blockquote or .//p)]"
    " | //article[.//h1]//article[not(.//h1)] | //button | //select | //noscript"
    " | //*[@role='navigation' or @role='complementary' or @role='banner']"
    " | //header[not(ancestor::article or ancestor::main or .//h1)]"
)
_FURNITURE_NAME = re.compile(
    r"(?<![a-z]"
    r")(?:comments?|repl(?:y|ies)|responses|disqus|sidebar|masthead|related|recommend\w*|promo\w*|newsletter|share|social"
    r"|advert\w*|ads?|caption|cookies?|consent|trending|popular|most-read|read-more|breadcrumbs?"
    r"|subscri\w+|author-bio|current-?date|todays?-?date|footer|navbox|outbrain|taboola)(?![a-z])",
    re.IGNORECASE,
)
_POINTER = re.compile(
    r"\W*(?:read (?:more|also|next|on)|also (?:read|see)|see (?:also|more)|related(?: \w+)?|more"
    r"|recommended|watch|don.t miss|must read|you (?:may|might) also like)\s*[:>»|–—-]"
    r"|\W*(?:read (?:more|also|next)|also read) (?-i:[A-Z])",
    re.IGNORECASE,
)
_LONGEST_ARTICLE = 3000  # paragraphs; a longer page is a report, and is read whole
_SENTENCE = re.compile(r"""[.!?]["'’”)]*$""")


def read(source: Source) -> Iterator[Document | Problem]:
    return read_page(source, decode_html(source.stream.read(), source.charset))


def read_page(source: Source, html: str, url: str | None = None) -> Iterator[Document | Problem]:
    page = parse_html(html)
    if exported_articles(whole := text_of(page)):
        return clipping(source, whole)
    saved_from = _SAVED_FROM.search(html[:1000])
    addresses = [address for address in page.xpath(_ADDRESS) if address.startswith("http")]
    url = str(addresses[0]) if addresses else saved_from[1] if saved_from else url
    date = in_local_time(declared_date(page), url)
    plain_date = declared_date(page, plainly=True)
    is_on_a_site = _is_on_a_site(page)
    _remove_furniture(page)
    article = _article(page)
    title = _title(page, article)
    date = date or marked_date(article, title)
    paragraphs = text_of(article).split("\n\n")
    # What stands above the headline is the site's, today's date included.
    below = list(dropwhile(lambda line: _letters(line) != _letters(title), paragraphs))[1:]
    has_headline = bool(below and (is_on_a_site or page.xpath("//h1") or _linked(page)))
    if is_on_a_site and len(paragraphs) < _LONGEST_ARTICLE:
        paragraphs = _story(page, paragraphs, is_marked=article.tag == "article")
    date = date or own_date("\n".join(below if has_headline else paragraphs))
    date = date or date_in_address(url) or plain_date
    text = "\n\n".join(
        line for line in paragraphs if _letters(line) != _letters(title) or not title
    )
    if not text:
        raise UnreadableError("no article found in the page; save it as a PDF or as text")
    if title:
        return finished(
            source, Document(source.name, without_tagline(tidy(text)), tidy(title), date, url)
        )
    return clipping(source, text, title, date, url)


def _text(element: etree._Element) -> str:
    pieces = element.xpath(".//text()[not(parent::script or parent::style)]")
    return " ".join("".join(pieces).split())


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def _linked(element: etree._Element) -> int:
    """How much of its text leads to other pages."""
    return sum(
        len(_text(link)) for link in element.xpath(".//a[@href][not(starts-with(@href, '#'))]")
    )


def _is_on_a_site(page: etree._Element) -> bool:
    """A filing or a report that was saved as HTML has no menus, and all of it is to be read."""
    return bool(page.xpath("//nav | //aside | //article")) or _linked(page) > 0.05 * len(
        _text(page)
    )


def _remove_furniture(page: etree._Element) -> None:
    for element in page.xpath(_FURNITURE):
        if not element.xpath(".//h1"):
            empty(element)
    prose = sum(len(_text(paragraph)) for paragraph in page.iter("p")) or len(_text(page))
    for element in page.xpath("/html/body//*[@class or @id][not(self::article or self::main)]"):
        names = _FURNITURE_NAME.findall(f"{element.get('class', '')} {element.get('id', '')}")
        # A class such as "has-sidebar" may stand on what holds the article itself.
        is_suspect = names and not element.xpath(".//h1 | .//main")
        if is_suspect and ("comments" in names or len(_text(element)) < 0.4 * prose):
            empty(element)
    for element in page.iter("p"):
        if _POINTER.match(text := _text(element)) and len(text) < 150:
            empty(element)
    for element in page.xpath(
        "(//p | //li | //h2 | //h3 | //h4 | //div[not(.//p)])[.//a][not(ancestor::td)]"
    ):
        text = _text(element)
        is_link = _linked(element) > 0.9 * len(text) and len(text.split()) > 4
        if (is_link and not element.xpath(".//h1 | .//time")) or (
            _POINTER.match(text) and len(text) < 400
        ):
            empty(element)


def _article(page: etree._Element) -> etree._Element:
    """The <article> that holds the story, if there is one, or else the whole page."""
    longest = max(page.iter("article"), key=lambda article: len(_text(article)), default=page)
    headed = page.xpath("//h1/ancestor::article[1]")
    article: etree._Element = headed[0] if headed and len(_text(headed[0])) > 200 else longest
    return article if article in headed or len(_text(article)) > 0.3 * len(_text(page)) else page


def _title(page: etree._Element, article: etree._Element) -> str:
    given = [
        *page.xpath("//meta[@property='og:title']/@content"),
        page.findtext("head/title") or "",
    ]
    headlines = [text for h1 in (*article.iter("h1"), *page.iter("h1")) if (text := _text(h1))]
    starts = [text for text in headlines if _letters(given[0]).startswith(_letters(text))]
    if starts or (headlines and (article is not page or not given[0])):
        return (starts or headlines)[0]
    return _SITE_NAME.sub("", " ".join(given[0].split()))


def _story(page: etree._Element, paragraphs: list[str], *, is_marked: bool) -> list[str]:
    """What trafilatura takes for the story, with the paragraphs and tables that it misses."""
    taken = _letters(_main_text(page))
    letters = [_letters(paragraph) for paragraph in paragraphs]
    sure = [n for n, line in enumerate(letters) if len(line) > 60 and line in taken]
    first, last = (sure[0] - 2, sure[-1] + 1) if sure and not is_marked else (0, len(paragraphs))

    def belongs(number: int, paragraph: str) -> bool:
        is_near = first <= number <= last
        if paragraph.startswith(ROW):
            return is_near or letters[number][-20:] in taken
        is_prose = len(paragraph) > 60 and bool(_SENTENCE.search(paragraph))
        is_caption = "".join(paragraphs[number + 1 : number + 2]).startswith(ROW)
        is_taken = letters[number] in taken and (is_near or len(letters[number]) > 25)
        return is_taken or (is_near and (is_prose or is_caption))

    return [paragraph for n, paragraph in enumerate(paragraphs) if belongs(n, paragraph)]


def _main_text(page: etree._Element) -> str:
    with warnings.catch_warnings(action="ignore"):  # of SOCKS proxies, for its unused downloader
        from trafilatura import bare_extraction
        from trafilatura.settings import Document as Article
        from trafilatura.settings import Extractor

    # Faults are reported as problems, and the library's own lines would break the progress bar.
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    options = Extractor(comments=False)
    # Below this size the library gives up on the article and takes the whole page.
    options.min_extracted_size = 1
    etree.strip_elements(page, "sup", "del", "s", "strike", with_tail=False)
    article = bare_extraction(
        etree.tostring(page, encoding="unicode", method="html"), options=options
    )
    return _text(article.body) if isinstance(article, Article) else ""
