"""Figures as the pages of a PDF, and a page as PNG. The unit is a point."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFDictionary
from reportlab.pdfgen.canvas import Canvas

from bsolve.publish.drawing.lettering import font, text_width
from bsolve.publish.drawing.scene import Figure, Linework, Link, Placed, Text, flattened, is_closed
from bsolve.publish.language import PUZZLE_NAME, Language

PNG_DPI = 300
PNG_MAX_SIDE = 8000
# The rule is 0.75 points. The rest covers the rounding of numbers in the file.
_THINNEST_FOR_PRESS = 0.751
_ANCHOR_SHIFT = {"start": 0, "middle": 0.5, "end": 1}
# ASCII85 makes the file a quarter larger, and is slow.
rl_config.useA85 = 0
# Neither PDFium nor ReportLab's font subsetting may run in two threads at once.
_LIBRARY_LOCK = Lock()


@dataclass(frozen=True, slots=True)
class Bookmark:
    title: str
    page: int
    level: int = 0


def pdf_bytes(
    pages: Iterable[Figure], title: str, language: Language, author: str = "", bookmarks: Iterable[Bookmark] = ()
) -> bytes:
    """The same pages always give the same bytes."""
    canvas = _canvas(language.code)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject(language.say(PUZZLE_NAME))
    canvas.setCreator("bsolve")
    # ReportLab keeps one title for each key, so bookmarks to one page need a key each.
    keys = defaultdict(list)
    for index, bookmark in enumerate(bookmarks):
        keys[bookmark.page].append(f"bookmark{index}")
        canvas.addOutlineEntry(bookmark.title, f"bookmark{index}", bookmark.level, closed=True)
        canvas.showOutline()
    return _Painter(canvas).document(pages, keys)


def press_pdf_bytes(pages: Iterable[Figure]) -> bytes:
    """As print-on-demand services ask: no links, bookmarks or metadata, and no hairlines."""
    canvas = _canvas(None)
    # ReportLab has no public way to leave out its own name and the dates.
    canvas._doc.info.format = PDFDictionary({}).format  # type: ignore[attr-defined]
    return _Painter(canvas, for_press=True).document(pages, {})


def _canvas(language: str | None) -> Canvas:
    # Left to itself, ReportLab names Helvetica on every page, and a printer's check rejects it as not embedded.
    return Canvas(BytesIO(), invariant=True, pageCompression=1, initialFontName=font(False).fontName, lang=language)  # type: ignore[arg-type]


def rasterised(pdf: bytes) -> bytes:
    """The first page as PNG."""
    from pypdfium2 import PdfDocument  # type: ignore[import-untyped]

    file = BytesIO()
    with _LIBRARY_LOCK, PdfDocument(pdf) as document:
        scale = min(PNG_DPI / 72, (PNG_MAX_SIDE - 1) / max(document[0].get_size()))
        document[0].render(scale, grayscale=True).to_pil().save(file, "PNG", dpi=(scale * 72, scale * 72))
    return file.getvalue()


class _Painter:
    """Draws with y turned over, as PDF has it. Each shared figure becomes one form."""

    def __init__(self, canvas: Canvas, *, for_press: bool = False) -> None:
        self._canvas, self._for_press = canvas, for_press
        self._thinnest = _THINNEST_FOR_PRESS if for_press else 0
        # A form's lines are scaled with it, so one that must keep them thick enough is made for each scale.
        self._forms: dict[tuple[Figure, float], str] = {}

    def document(self, pages: Iterable[Figure], bookmark_keys: Mapping[int, Iterable[str]]) -> bytes:
        for number, page in enumerate(pages, 1):
            self._canvas.setPageSize((page.width, page.height))
            for key in (f"page{number}", *bookmark_keys.get(number, ())):
                self._canvas.bookmarkPage(key)
            self._paint(page, self._thinnest, keep_shared=True)
            self._canvas.showPage()
        for (figure, thinnest), name in self._forms.items():
            # The box clips, so it leaves room for the width of the lines.
            self._canvas.beginForm(name, -1, -1, figure.width + 1, figure.height + 1)
            self._paint(figure, thinnest, keep_shared=False)
            self._canvas.endForm()
        with _LIBRARY_LOCK:
            return bytes(self._canvas.getpdfdata())  # type: ignore[no-untyped-call]

    def _paint(self, figure: Figure, thinnest: float, *, keep_shared: bool) -> None:
        self._canvas.setLineCap(1)
        texts = []
        for mark in flattened(figure.at(0, -figure.height), keep_shared=keep_shared):
            match mark:
                case Text():
                    texts.append(mark)
                case Placed():
                    self._stamp(mark)
                case Linework(contours) if contours:
                    self._draw(mark, thinnest)
                case Link(page, x, y, width, height) if not self._for_press:
                    self._canvas.linkAbsolute("", f"page{page}", (x, -y - height, x + width, -y))
        if texts:
            self._write(texts)

    def _stamp(self, placed: Placed) -> None:
        scale, bottom = placed.scale, -placed.y - placed.figure.height * placed.scale
        # Canvas.saveState copies all of the canvas's settings, which costs more than the rest of a stamp.
        self._canvas.addLiteral(f"q {scale:.4f} 0 0 {scale:.4f} {placed.x:.3f} {bottom:.3f} cm")
        form = placed.figure, self._thinnest / round(scale, 4)
        self._canvas.doForm(self._forms.setdefault(form, f"f{len(self._forms)}"))
        self._canvas.addLiteral("Q")

    def _draw(self, shape: Linework, thinnest: float) -> None:
        path = self._canvas.beginPath()
        for contour in shape.contours:
            for index, part in enumerate(contour):
                step = path.moveTo if index == 0 else path.lineTo if len(part) == 1 else path.curveTo
                step(*(number for x, y in part for number in (x, -y)))
            if is_closed(contour):
                path.close()
        if shape.fill is not None:
            self._canvas.setFillGray(shape.fill)
        if shape.stroke is not None:
            self._canvas.setStrokeGray(shape.stroke)
            self._canvas.setLineWidth(max(shape.weight, thinnest))
        self._canvas.drawPath(path, stroke=shape.stroke is not None, fill=shape.fill is not None)

    def _write(self, texts: Iterable[Text]) -> None:
        """All in one text object, on top of the shapes."""
        block = self._canvas.beginText()
        style = None
        for text in texts:
            if style != (text.bold, text.size, text.ink):
                style = text.bold, text.size, text.ink
                block.setFont(font(text.bold).fontName, text.size)
                block.setFillGray(text.ink)
            shift = _ANCHOR_SHIFT[text.anchor] * text_width(text.text, text.size, text.bold)
            block.setTextOrigin(text.x - shift, -text.y)
            block.textLine(text.text)
        self._canvas.drawText(block)
