"""The site's own files, from a folder that holds nothing else."""

from pathlib import PurePath

from tornado.web import StaticFileHandler

from .handlers import Guarded

# Windows takes its types from a registry that other programs rewrite, and a browser runs no script of the wrong one.
_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}


class SiteFiles(Guarded, StaticFileHandler):
    def get_content_type(self) -> str:
        return _TYPES.get(PurePath(self.absolute_path or "").suffix) or super().get_content_type()

    def set_extra_headers(self, path: str) -> None:
        """The rest are named for their contents, so an edit gives them another name."""
        is_named_for_contents = path.startswith(("static/", "engine/"))
        self.set_header("Cache-Control", "max-age=31536000, immutable" if is_named_for_contents else "no-cache")
