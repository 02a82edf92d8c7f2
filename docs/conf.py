"""`make docs` builds the site from the README, the gallery and these pages, as they stand."""

import re

import hopeful

project, release = "hopeful", hopeful.__version__
author = copyright = "The hopeful developers"
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "figures/README.md", "docs/*.md", "docs/*.ipynb"]
extensions = ["myst_nb", "sphinx.ext.autodoc", "numpydoc"]
html_theme, html_title = "furo", f"hopeful {release}"
html_static_path, html_css_files = ["site.css"], ["site.css"]

myst_enable_extensions = ["html_image"]
myst_heading_anchors = 3
nb_execution_mode = "force"
nb_execution_in_temp = nb_execution_raise_on_error = True
nb_execution_timeout = 300
autodoc_default_options = {
    "members": True,
    "member-order": "bysource",
    "inherited-members": "tuple,Sequence,BaseException,PurePath,Path,PosixPath",
}
autodoc_typehints = "none"
numpydoc_show_class_members = False


def add_what_markdown_cannot_say(app, page, source):
    if page == "README":
        # The README's table of pages is also the site's menu.
        table = source[0].partition("## Docs")[2]
        pages = re.findall(r"^\| \[([^]]+)]\(([^)]+)\.\w+\)", table, re.MULTILINE)
        entries = "".join(f"{title} <{path}>\n" for title, path in pages)
        source[0] += f"\n```{{toctree}}\n:hidden:\n{entries}```\n"
    if page == "docs/api":
        source[0] = re.sub(r"^- `([\w.]+)`$", described, source[0], flags=re.MULTILINE)


def described(line):
    kind = "class" if line[1].rpartition(".")[2][0].isupper() else "function"
    return f"```{{eval-rst}}\n.. auto{kind}:: hopeful.{line[1]}\n```\n"


def setup(app):
    app.connect("source-read", add_what_markdown_cannot_say)
