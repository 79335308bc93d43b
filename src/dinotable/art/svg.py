"""SVG elements as text."""

from collections.abc import Iterable, Sequence

from dinotable.art.geometry import Curve, Point

Attribute = str | float | None


def number(value: float) -> str:
    # Significant digits, not decimals: a board may be of any size.
    return f"{value:.5g}"


def coordinates(*points: Point) -> str:
    return " ".join(f"{point.real:.5g} {point.imag:.5g}" for point in points)


def element(name: str, *children: str, **attributes: Attribute) -> str:
    """`stroke_width` is written as `stroke-width`, and an attribute that is None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def circle(centre: Point, radius: float, fill: str, **attributes: Attribute) -> str:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, fill=fill, **attributes)


def shape(outline: str, fill: str, **attributes: Attribute) -> str:
    return element("path", d=outline, fill=fill, **attributes)


def line(outline: str, colour: str, width: float, **attributes: Attribute) -> str:
    return shape(outline, "none", stroke=colour, stroke_width=width, **attributes)


def along(curves: Iterable[Curve]) -> str:
    """The outline that follows these curves, with the pen lifted only where they do not join."""
    steps = []
    pen = None
    for curve in curves:
        if curve.start != pen:
            steps.append(f"M{coordinates(curve.start)}")
        steps.append(f"C{coordinates(*curve[1:])}")
        pen = curve.end
    return "".join(steps)


def polygon(corners: Sequence[Point]) -> str:
    return f"M{coordinates(*corners)}Z"
