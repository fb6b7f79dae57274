"""The repository's address is found, cleaned, and never invented."""

import subprocess

import pytest
from sphinx.errors import ConfigError

from extensions.repository import Repository, find_repository, web_address

GITHUB = "https://github.com/owner/book"


@pytest.fixture
def git(tmp_path):
    def run(command):
        subprocess.run(["git", "-C", tmp_path, *command.split()], check=True)

    run("init --quiet --initial-branch=local")
    return run


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("https://github.com/owner/book.git", GITHUB),
        ("https://GitHub.com/owner/book/", GITHUB),
        ("git@github.com:owner/book.git", GITHUB),
        ("github.com:owner/book", GITHUB),
        ("ssh://git@github.com:22/owner/book.git", GITHUB),
        ("ssh://git@ssh.github.com:443/owner/book.git", GITHUB),
        ("https://www.github.com/owner/book", GITHUB),
        ("ssh://git@altssh.gitlab.com:443/o/book.git", "https://gitlab.com/o/book"),
        ("git@altssh.bitbucket.org:o/book.git", "https://bitbucket.org/o/book"),
        ("ssh://git@ssh.git.example:443/owner/book.git", None),
        ("https://user:secret@github.com/owner/book.git", GITHUB),
        ("https://secret@github.com/owner/book?token=secret#secret", GITHUB),
        ("git@gitlab.com:group/team/book.git", "https://gitlab.com/group/team/book"),
        ("https://u:secret@git.example:8443/book.git", "https://git.example:8443/book"),
        ("https://user:sec/ret@github.com/owner/book", None),
        ("https://user:123/secret@github.com/owner/book", None),
        ("git@git.example:owner/book.git", None),
        ("work-alias:owner/book.git", None),
        ("/srv/git/book.git", None),
        ("../book", None),
        ("github.com/owner/book", None),
        (r"C:\git\book", None),
        ("file:///srv/git/book.git", None),
        ("https://github.com", None),
        ("", None),
    ],
)
def test_web_address(remote, address):
    assert web_address(remote) == address


@pytest.mark.parametrize(
    ("url", "source"),
    [
        (GITHUB, "gh/owner/book"),
        ("https://gitlab.com/group/team/book", "gl/group%2Fteam%2Fbook"),
        ("https://git.example/book", "git/https%3A%2F%2Fgit.example%2Fbook"),
    ],
)
def test_binder_link(url, source):
    assert Repository(url, "draft/two").binder_url("a.ipynb") == (
        f"https://mybinder.org/v2/{source}/draft%2Ftwo?urlpath=lab%2Ftree%2Fa.ipynb"
    )


def test_pip_is_given_the_branch_unless_it_is_the_default():
    assert Repository(GITHUB, "HEAD").pip_address() == f"git+{GITHUB}"
    assert Repository(GITHUB, "draft/two").pip_address() == f"git+{GITHUB}@draft/two"


def test_no_remote_means_no_address(git, tmp_path):
    assert find_repository(tmp_path, {}) is None


def test_no_git_program_means_no_address(git, tmp_path, monkeypatch):
    git(f"remote add origin {GITHUB}")
    monkeypatch.setenv("PATH", "")
    assert find_repository(tmp_path, {}) is None


def test_an_enclosing_repository_is_not_the_books(git, tmp_path):
    git(f"remote add origin {GITHUB}")
    (tmp_path / "unpacked").mkdir()
    assert find_repository(tmp_path / "unpacked", {}) is None


def test_a_branch_never_pushed_links_to_the_default_branch(git, tmp_path):
    git(f"remote add fork {GITHUB}")
    assert find_repository(tmp_path, {}) == Repository(GITHUB, "HEAD")


def test_the_tracked_remote_and_branch_are_used(git, tmp_path):
    git("remote add origin https://github.com/upstream/book")
    git("remote add fork git@github.com:owner/book.git")
    git("config branch.local.remote fork")
    git("config branch.local.merge refs/heads/draft/two")
    assert find_repository(tmp_path, {}) == Repository(GITHUB, "draft/two")


@pytest.mark.parametrize(
    ("environment", "branch"),
    [
        ({"GITHUB_REPOSITORY": "owner/book", "GITHUB_REF": "refs/heads/a/b"}, "a/b"),
        (
            {"GITHUB_REPOSITORY": "owner/book", "GITHUB_REF": "refs/pull/1/merge"},
            "HEAD",
        ),
        ({"BOOK_REPOSITORY": GITHUB, "GITHUB_REPOSITORY": "other/book"}, "HEAD"),
        ({"BOOK_REPOSITORY": GITHUB, "BOOK_BRANCH": "trunk"}, "trunk"),
    ],
)
def test_the_environment_comes_before_the_remote(git, tmp_path, environment, branch):
    git("remote add origin https://github.com/upstream/book")
    assert find_repository(tmp_path, environment) == Repository(GITHUB, branch)


def test_a_mistyped_address_is_refused(tmp_path):
    with pytest.raises(ConfigError, match="BOOK_REPOSITORY"):
        find_repository(tmp_path, {"BOOK_REPOSITORY": "owner/book"})
