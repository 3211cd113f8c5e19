"""Figures as the pages of a PDF, and a page as PNG. The unit is a point."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from bsolve.publish.drawing.lettering import font, text_width
from bsolve.publish.drawing.scene import Figure, Linework, Link, Placed, Text, flattened, is_closed

PNG_DPI = 300
PNG_MAX_SIDE = 8000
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


def pdf_bytes(pages: Iterable[Figure], title: str, author: str = "", bookmarks: Iterable[Bookmark] = ()) -> bytes:
    """The same pages always give the same bytes."""
    file = BytesIO()
    # Left to itself, ReportLab names Helvetica on every page, and a printer's check rejects it as not embedded.
    canvas = Canvas(file, invariant=True, pageCompression=1, initialFontName=font(False).fontName)  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject("Solitaire Battleship")
    canvas.setCreator("bsolve")
    # ReportLab keeps one title for each key, so bookmarks to one page need a key each.
    keys = defaultdict(list)
    for index, bookmark in enumerate(bookmarks):
        keys[bookmark.page].append(f"bookmark{index}")
        canvas.addOutlineEntry(bookmark.title, f"bookmark{index}", bookmark.level, closed=True)
        canvas.showOutline()
    painter = _Painter(canvas)
    for number, page in enumerate(pages, 1):
        canvas.setPageSize((page.width, page.height))
        for key in (f"page{number}", *keys[number]):
            canvas.bookmarkPage(key)
        painter.paint(page)
        canvas.showPage()
    painter.define_forms()
    with _LIBRARY_LOCK:
        canvas.save()
    return file.getvalue()


def png_bytes(figure: Figure, title: str) -> bytes:
    from pypdfium2 import PdfDocument  # type: ignore[import-untyped]

    scale = min(PNG_DPI / 72, (PNG_MAX_SIDE - 1) / max(figure.width, figure.height))
    pdf, file = pdf_bytes([figure], title), BytesIO()
    with _LIBRARY_LOCK, PdfDocument(pdf) as document:
        document[0].render(scale, grayscale=True).to_pil().save(file, "PNG", dpi=(scale * 72, scale * 72))
    return file.getvalue()


class _Painter:
    """Draws with y turned over, as PDF has it. Each shared figure becomes one form."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._forms: dict[Figure, str] = {}

    def paint(self, figure: Figure, *, keep_shared: bool = True) -> None:
        self._canvas.setLineCap(1)
        texts = []
        for mark in flattened(figure.at(0, -figure.height), keep_shared=keep_shared):
            match mark:
                case Text():
                    texts.append(mark)
                case Placed():
                    self._stamp(mark)
                case Linework(contours) if contours:
                    self._draw(mark)
                case Link(page, x, y, width, height):
                    self._canvas.linkAbsolute("", f"page{page}", (x, -y - height, x + width, -y))
        if texts:
            self._write(texts)

    def define_forms(self) -> None:
        for figure, name in self._forms.items():
            # The box clips, so it leaves room for the width of the lines.
            self._canvas.beginForm(name, -1, -1, figure.width + 1, figure.height + 1)
            self.paint(figure, keep_shared=False)
            self._canvas.endForm()

    def _stamp(self, placed: Placed) -> None:
        scale, bottom = placed.scale, -placed.y - placed.figure.height * placed.scale
        # Canvas.saveState copies all of the canvas's settings, which costs more than the rest of a stamp.
        self._canvas.addLiteral(f"q {scale:.4f} 0 0 {scale:.4f} {placed.x:.3f} {bottom:.3f} cm")
        self._canvas.doForm(self._forms.setdefault(placed.figure, f"f{len(self._forms)}"))
        self._canvas.addLiteral("Q")

    def _draw(self, shape: Linework) -> None:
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
            self._canvas.setLineWidth(shape.weight)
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
