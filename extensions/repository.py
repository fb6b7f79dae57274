"""Find the repository's address while building, so that a fork needs no edit."""

import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

# Here an SSH remote also tells the web address. Elsewhere that would be a guess.
PUBLIC_HOSTS = ("github.com", "gitlab.com", "codeberg.org", "bitbucket.org")
OTHER_NAMES = r"^(www|ssh|altssh)\."  # the last two take SSH on port 443
DEFAULT_BRANCH = "HEAD"  # to Binder, whichever branch is the repository's default


@dataclass(frozen=True)
class Repository:
    """Where the book's source is published."""

    url: str
    branch: str

    def binder_url(self, notebook: str) -> str:
        """Return the link that opens a notebook in JupyterLab on Binder."""
        address = urlsplit(self.url)
        path = address.path.lstrip("/")
        source = {
            "github.com": f"gh/{path}",
            "gitlab.com": f"gl/{quote(path, safe='')}",
        }.get(address.netloc, f"git/{quote(self.url, safe='')}")
        branch = quote(self.branch, safe="")
        query = urlencode({"urlpath": f"lab/tree/{notebook}"})
        return f"https://mybinder.org/v2/{source}/{branch}?{query}"

    def pip_address(self) -> str:
        """Return what to give `pip install` for the package on this branch."""
        branch = "" if self.branch == DEFAULT_BRANCH else f"@{quote(self.branch)}"
        return f"git+{self.url}{branch}"


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _tell_templates)


def find_repository(folder: Path, environment: Mapping[str, str]) -> Repository | None:
    """Ask BOOK_REPOSITORY, then GitHub Actions, then the folder's git remote."""
    if chosen := environment.get("BOOK_REPOSITORY"):
        url, branch = web_address(chosen), None
        if url is None:
            raise ConfigError("BOOK_REPOSITORY must look like https://host/owner/name.")
    elif name := environment.get("GITHUB_REPOSITORY"):
        server = environment.get("GITHUB_SERVER_URL", "https://github.com")
        url, branch = web_address(f"{server}/{name}"), None
        if environment.get("GITHUB_REF", "").startswith(("refs/heads/", "refs/tags/")):
            branch = environment["GITHUB_REF"].split("/", 2)[2]
    else:
        remote, branch = _git_remote(folder)
        url = web_address(remote)
    branch = environment.get("BOOK_BRANCH") or branch or DEFAULT_BRANCH
    return Repository(url, branch) if url else None


def web_address(remote: str) -> str | None:
    """Return a remote's web address, with no user name, password or query."""
    if "://" not in remote:  # git's short form, user@host:path
        short = re.fullmatch(r"([^/:]+):/?(.+)", remote)
        remote = f"ssh://{short[1]}/{short[2]}" if short else ""
    try:
        parts = urlsplit(remote)
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        return None
    path = parts.path.rstrip("/").removesuffix(".git")
    if not parts.hostname or not re.fullmatch(r"(/[\w.~%+-]+)+", path):
        return None
    if (host := re.sub(OTHER_NAMES, "", parts.hostname)) in PUBLIC_HOSTS:
        return f"https://{host}{path}"
    if parts.scheme in ("http", "https"):
        return f"{parts.scheme}://{parts.hostname}{port}{path}"
    return None


def _git_remote(folder: Path) -> tuple[str, str]:
    """Return the remote's address, and the branch there that this one tracks."""

    def git(*arguments: str) -> str:
        command = ["git", "-C", str(folder), *arguments]
        try:
            run = subprocess.run(command, capture_output=True, encoding="utf-8")
        except FileNotFoundError:
            return ""
        return run.stdout.strip()

    if not (folder / ".git").exists():  # an enclosing repository is not the book's
        return "", ""
    here = git("branch", "--show-current")
    remotes = git("remote").split()
    if (tracked := git("config", f"branch.{here}.remote")) in remotes:
        branch = git("config", f"branch.{here}.merge").removeprefix("refs/heads/")
        return git("remote", "get-url", tracked), branch
    return git("remote", "get-url", remotes[0] if len(remotes) == 1 else "origin"), ""


def _tell_templates(app: Sphinx, config: Config) -> None:
    config.html_context["repository"] = find_repository(Path(app.srcdir), os.environ)
