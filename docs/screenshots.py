"""Remake the tutorial's pictures by doing its job in the window: `python docs/screenshots.py`."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
SIZE = (1440, 860)
"""Pixels."""


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.path[0] = str(ROOT)
    from lixtopdf.gui.app import launch
    from tests.gui.analyst import Analyst

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(ROOT / "resources" / "sample", folder / "invoices")
        window = launch([folder / "invoices"], folder / "settings")
        window.resize(*SIZE)
        analyst = Analyst(window)

        def shoot(name: str) -> None:
            analyst.wait(batch=True)
            window.grab().save(str(ROOT / "docs" / "images" / f"{name}.png"), quality=0)

        analyst.wait()
        analyst.choose("View", "Panels", "Put them back")
        analyst.wait()
        analyst.canvas.verticalScrollBar().setValue(70)
        analyst.hover("SG-304")
        shoot("start")
        analyst.click("SG-304")
        shoot("first-click")
        analyst.push("Take all 5 columns")
        for text in ("HS-20417", "10 Jan 2024", "Maple Falls Tools Ltd"):
            analyst.click(text)
        analyst.rename("customer")
        analyst.click("276.66")
        shoot("window")
        analyst.choose("Field", "Convert to", "Number")
        analyst.select("invoice_date")
        analyst.choose("Field", "Convert to", "Date")
        analyst.click_cell(window.documents, 1, 0)
        analyst.press("Esc")
        analyst.canvas.verticalScrollBar().setValue(70)
        analyst.export(folder / "invoices.xlsx")
        shoot("exported")
        window.leave()


if __name__ == "__main__":
    main()
