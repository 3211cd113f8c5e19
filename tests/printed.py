"""Reading pictures and PDFs back, as a printer or a reader would."""

import re
from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import pypdfium2
from PIL import Image, ImageOps
from pypdf import PdfReader
from pypdf.generic import ContentStream

PIECES_BY_CORNERS = {
    "....": "single",
    "####": "middle",
    "..##": "top",
    "##..": "bottom",
    ".##.": "left",
    "#..#": "right",
}
PIECES_BY_CORNERS |= {".###": "top-left", "#.##": "top-right", "##.#": "bottom-right", "###.": "bottom-left"}


def svg_texts(picture):
    return [element.text for element in ElementTree.fromstring(picture.data).iterfind("{*}text")]


def page_texts(path):
    """Each page's runs of text, in the order in which they are painted."""
    pages = []
    for page in PdfReader(path).pages:
        runs = []
        page.extract_text(visitor_text=lambda text, *_, runs=runs: runs.append(text.strip()))
        pages.append(" ".join(" ".join(runs).split()))
    return pages


def fonts_of(path):
    """Each font that any page names, and whether it is embedded."""
    fonts = (font for page in PdfReader(path).pages for font in page["/Resources"]["/Font"].values())
    return {(font["/BaseFont"], "/FontFile2" in font.get("/FontDescriptor", {})) for font in map(_resolved, fonts)}


def _resolved(font):
    font = font.get_object()
    return {key: font[key] for key in font}


def margins_mm(path):
    """The clear paper to the left, top, right and bottom of each page, or None for a blank page."""
    margins = []
    with pypdfium2.PdfDocument(path) as document:
        for page in document:
            image = page.render(2 * 25.4 / 72, grayscale=True).to_pil()
            box = ImageOps.invert(image).getbbox()
            margins.append(box and (box[0] / 2, box[1] / 2, (image.width - box[2]) / 2, (image.height - box[3]) / 2))
    return margins


def stamps(page):
    """The forms painted on a page: left, top, the size of a cell, and columns and rows."""
    found, matrix = [], None
    for operands, operator in ContentStream(page.get_contents(), page.pdf).operations:
        if operator == b"cm":
            matrix = [float(number) for number in operands]
        elif operator == b"Do":
            _, _, right, top = page["/Resources"]["/XObject"][operands[0]]["/BBox"]
            cell, cols, rows = matrix[0], float(right) - 1, float(top) - 1
            found.append((matrix[4], matrix[5] + rows * cell, cell, cols, rows))
    return found


def line_widths(path):
    """Every width that is set, on pages and in the forms that they paint, at its printed scale."""

    def widths(stream, page, scale):
        for operands, operator in ContentStream(stream, page.pdf).operations:
            if operator == b"cm":
                form_scale = float(operands[0])
            elif operator == b"Do":
                yield from widths(page["/Resources"]["/XObject"][operands[0]], page, form_scale)
            elif operator == b"w":
                yield float(operands[0]) * scale

    return [width for page in PdfReader(path).pages for width in widths(page.get_contents(), page, 1)]


def type_sizes(path):
    """Of each character, as PDFium finds it."""
    with pypdfium2.PdfDocument(path) as document:
        for text in (page.get_textpage() for page in document):
            for index in range(text.count_chars()):
                if not text.get_text_range(index, 1).isspace():
                    matrix = pypdfium2.raw.FS_MATRIX()
                    pypdfium2.raw.FPDFText_GetMatrix(text, index, matrix)
                    yield pypdfium2.raw.FPDFText_GetFontSize(text, index) * matrix.a


def answer_grids(page):
    """The grids on a page of answers. A form that is more than one cell both ways is a board, and others are ships."""
    grids = []
    for left, top, cell, cols, rows in stamps(page):
        if min(cols, rows) > 1:
            origin = left, top
            grids.append([["."] * round(cols) for _ in range(round(rows))])
            continue
        first_row, first_col = round((origin[1] - top) / cell), round((left - origin[0]) / cell)
        for row in range(round(rows)):
            for col in range(round(cols)):
                grids[-1][first_row + row][first_col + col] = "X"
    return [["".join(row) for row in grid] for grid in grids]


def cells_of_png(data, height, width):
    """The picture of each cell, found from the grid's frame: the first long line across, and the one down from it."""
    image = Image.open(BytesIO(data)).convert("L")
    pixels = image.point(lambda grey: grey < 40).tobytes()
    lines = (
        re.search(rb"\x01{300,}", pixels[start:end]) for start, end in pairwise(range(0, len(pixels), image.width))
    )
    top, line = next((y, line) for y, line in enumerate(lines) if line)
    cell = (line.end() - line.start()) / (width + 0.07)
    left, top = line.start() + 0.035 * cell, top + 0.035 * cell
    return {
        (row, col): image.crop((left + col * cell, top + row * cell, left + (col + 1) * cell, top + (row + 1) * cell))
        for row in range(height)
        for col in range(width)
    }


def kind_in(cell):
    """What a reader sees in a cell, from which of a piece's corners are inked."""

    def inked(x, y):
        return cell.getpixel((int(x * cell.width), int(y * cell.height))) < 128

    if not all(inked(0.5, y / 100) for y in range(30, 70)):
        inside = cell.crop([cell.width * share for share in (0.25, 0.25, 0.75, 0.75)])
        return "water" if inside.getextrema()[0] < 180 else None
    corners = "".join("#" if inked(x, y) else "." for x, y in ((0.16, 0.16), (0.84, 0.16), (0.84, 0.84), (0.16, 0.84)))
    return PIECES_BY_CORNERS[corners] if "#" in corners or inked(0.28, 0.28) else "ship"
