"""--plot FILE.html"""

import sys
from argparse import Namespace
from pathlib import Path

from oddsbook.charts.data import Spec
from oddsbook.charts.plotly_figure import standalone_page
from oddsbook.cli.arguments import content_folder
from oddsbook.errors import OddsbookError
from oddsbook.publish.options import Options


def write_plot(options: Namespace, chart: Spec, title: str) -> None:
    file = Path(options.plot)
    if file.suffix.lower() not in (".html", ".htm"):
        raise OddsbookError(
            f"--plot writes a web page, so give it a name such as {file.stem or 'chart'}.html. "
            "The page has a button that saves a picture."
        )
    if not file.parent.is_dir():
        raise OddsbookError(f"there is no folder {file.parent} for --plot to write in. Make it, or choose another.")
    templates = Options(content_folder(options)).templates
    file.write_text(standalone_page(chart, title, templates), "utf-8", errors="replace")
    print(f"Wrote {file}.", file=sys.stderr)
