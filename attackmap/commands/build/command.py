"""`attackmap build`."""

import re
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from attackmap.core.command import command
from attackmap.core.errors import AttackmapError, option
from attackmap.core.options import Option
from attackmap.knowledge.base import KnowledgeOptions

if TYPE_CHECKING:
    from attackmap.commands.build.result import Build


def _web_address(url: str | None) -> str | None:
    if url is not None and not re.fullmatch(r"https?://[\w.:/~-]+", url):
        fix = "Give the address of its web page, without a user's name."
        raise AttackmapError(f"{option('repository')} cannot be {url!r}.", fix=fix)
    return url and url.rstrip("/")


@dataclass(frozen=True)
class BuildOptions(KnowledgeOptions):
    out: Annotated[str | Path, Option("The site's folder.", "DIR", flags=("--out", "-o"))] = "site"
    _: KW_ONLY
    config: Annotated[
        str | Path | None,
        Option("Your own title, datasets, results, profiles and plans.", "FILE", file="read"),
    ] = None
    repository: Annotated[
        str | None,
        Option("Where visitors get attackmap and dispute its mappings.", "URL", parse=_web_address),
    ] = None


@command(BuildOptions, examples=["", "--config site.yaml --out public"])
def build(options: BuildOptions) -> "Build":
    """Build the static site: the catalogue, plus your own datasets, results and plans.

    It opens from disk. Only files that an earlier build wrote are replaced or removed, and none unless the
    whole site is ready.

    >>> attackmap.build("public", config="site.yaml").pages
    """
    from attackmap.commands.build.site import build_site

    return build_site(options.out, options.config, options, options.repository)
