"""A figure as SVG: plain paths and live text, which any editor can open."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bsolve.publish.drawing.scene import Contour, Figure, Linework, Text, flattened, is_closed


def svg_bytes(figure: Figure, title: str) -> bytes:
    width, height = _number(figure.width), _number(figure.height)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", viewBox=f"0 0 {width} {height}")
    root.attrib |= {"width": f"{width}pt", "height": f"{height}pt", "stroke-linecap": "round"}
    root.set("font-family", "Lato, Carlito, Calibri, Helvetica, Arial, sans-serif")
    SubElement(root, "title").text = title
    SubElement(root, "rect", width=width, height=height, fill="#fff")
    for mark in flattened(figure.at(0, 0)):
        if isinstance(mark, Text):
            root.append(_text(mark))
        elif isinstance(mark, Linework) and mark.contours:
            root.append(_path(mark))
    indent(root, "")
    return f"{tostring(root, encoding='unicode')}\n".encode()


def _text(text: Text) -> Element:
    element = Element("text", x=_number(text.x), y=_number(text.y), fill=_colour(text.ink))
    element.attrib |= {"font-size": _number(text.size), "text-anchor": text.anchor}
    if text.bold:
        element.set("font-weight", "bold")
    element.text = text.text
    return element


def _path(shape: Linework) -> Element:
    element = Element("path", d="".join(map(_commands, shape.contours)), fill=_colour(shape.fill))
    if shape.stroke is not None:
        element.attrib |= {"stroke": _colour(shape.stroke), "stroke-width": _number(shape.weight)}
    return element


def _commands(contour: Contour) -> str:
    commands = [
        ("M" if index == 0 else "L" if len(part) == 1 else "C") + " ".join(_number(n) for point in part for n in point)
        for index, part in enumerate(contour)
    ]
    return "".join(commands) + ("Z" if is_closed(contour) else "")


def _colour(ink: float | None) -> str:
    return "none" if ink is None else "#" + f"{round(ink * 255):02x}" * 3


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
